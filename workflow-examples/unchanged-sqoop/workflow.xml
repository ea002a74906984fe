<?xml version="1.0" encoding="UTF-8"?>
<workflow-app xmlns="uri:oozie:workflow:0.4" name="unchanged-sqoop">
  <start to="import"/>

  <action name="import">
    <sqoop xmlns="uri:oozie:sqoop-action:0.2">
      <job-tracker>${jobTracker}</job-tracker>
      <name-node>${nameNode}</name-node>
      <prepare>
        <delete path="${targetDir}"/>
      </prepare>
      <command>import --connect ${jdbcUrl} --username ${dbUser} --password-file ${passwordFile} --table products --columns sku,name,price --target-dir ${targetDir} --fields-terminated-by \t --null-string \\N --null-non-string \\N -m 1</command>
    </sqoop>
    <ok to="any-rows"/>
    <error to="fail"/>
  </action>

  <decision name="any-rows">
    <switch>
      <case to="empty-copy">${hadoop:counters('import')['org.apache.hadoop.mapreduce.TaskCounter']['MAP_OUTPUT_RECORDS'] gt 0}</case>
      <default to="end"/>
    </switch>
  </decision>

  <action name="empty-copy">
    <sqoop xmlns="uri:oozie:sqoop-action:0.2">
      <job-tracker>${jobTracker}</job-tracker>
      <name-node>${nameNode}</name-node>
      <arg>eval</arg>
      <arg>--connect</arg><arg>${jdbcUrl}</arg>
      <arg>--username</arg><arg>${dbUser}</arg>
      <arg>--password-file</arg><arg>${passwordFile}</arg>
      <arg>--query</arg><arg>DELETE FROM products_copy</arg>
    </sqoop>
    <ok to="export"/>
    <error to="fail"/>
  </action>

  <action name="export" retry-max="2" retry-interval="1">
    <sqoop xmlns="uri:oozie:sqoop-action:0.2">
      <job-tracker>${jobTracker}</job-tracker>
      <name-node>${nameNode}</name-node>
      <arg>export</arg>
      <arg>--connect</arg><arg>${jdbcUrl}</arg>
      <arg>--username</arg><arg>${dbUser}</arg>
      <arg>--password-file</arg><arg>${passwordFile}</arg>
      <arg>--table</arg><arg>products_copy</arg>
      <arg>--columns</arg><arg>sku,name,price</arg>
      <arg>--export-dir</arg><arg>${targetDir}</arg>
      <arg>--input-fields-terminated-by</arg><arg>\t</arg>
      <arg>--input-null-string</arg><arg>\\N</arg>
      <arg>--input-null-non-string</arg><arg>\\N</arg>
      <arg>-m</arg><arg>1</arg>
    </sqoop>
    <ok to="end"/>
    <error to="fail"/>
  </action>

  <kill name="fail">
    <message>Sqoop failed: ${wf:errorMessage(wf:lastErrorNode())}</message>
  </kill>

  <end name="end"/>
</workflow-app>
