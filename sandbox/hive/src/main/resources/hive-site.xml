<?xml version="1.0" encoding="UTF-8"?>
<!-- Whatever decides how values are stored, or what kind of table a statement makes, keeps Hive's default. -->
<configuration>
  <!-- Nothing here has authentication, so nothing may listen beyond loopback. -->
  <property><name>hive.server2.thrift.bind.host</name><value>127.0.0.1</value></property>
  <property><name>hive.server2.webui.port</name><value>-1</value></property>

  <property><name>javax.jdo.option.ConnectionURL</name><value>jdbc:derby:memory:metastore;create=true</value></property>
  <property><name>hive.metastore.event.db.notification.api.auth</name><value>false</value></property>
  <property><name>hive.support.concurrency</name><value>true</value></property>
  <property><name>hive.txn.manager</name><value>org.apache.hadoop.hive.ql.lockmgr.DbTxnManager</value></property>

  <!-- Jobs run in the server's JVM. -->
  <property><name>hive.execution.engine</name><value>mr</value></property>
  <property><name>mapreduce.framework.name</name><value>local</value></property>
  <property><name>hive.exec.submit.local.task.via.child</name><value>false</value></property>
  <!-- Each job starts with a copy of hive-exec, which has 80 MB. -->
  <property><name>io.file.buffer.size</name><value>262144</value></property>

  <!-- Somebody is waiting, so look in milliseconds whether a job has ended. -->
  <property><name>hive.exec.counters.pull.interval</name><value>10</value></property>

  <!-- Work that only slows a start or a statement here. -->
  <property><name>hive.stats.autogather</name><value>false</value></property>
  <property><name>hive.stats.column.autogather</name><value>false</value></property>
  <property><name>hive.metastore.client.cache.v2.enabled</name><value>false</value></property>
  <property><name>hive.query.results.cache.enabled</name><value>false</value></property>
  <property><name>hive.scheduled.queries.executor.enabled</name><value>false</value></property>
  <property><name>hive.server2.tez.initialize.default.sessions</name><value>false</value></property>
  <property><name>hive.server2.materializedviews.registry.impl</name><value>DUMMY</value></property>
  <property><name>hive.server2.logging.operation.enabled</name><value>false</value></property>
  <property><name>hive.notification.event.poll.interval</name><value>0s</value></property>
</configuration>
