<?xml version="1.0" encoding="UTF-8"?>
<workflow-app xmlns="uri:oozie:workflow:1.0" name="hourly-load">
  <global>
    <resource-manager>${resourceManager}</resource-manager>
    <name-node>${nameNode}</name-node>
  </global>

  <start to="load"/>

  <action name="load" retry-max="2" retry-interval="1">
    <ladle xmlns="uri:oozie:ladle-action:1.0">
      <import>
        <connect>${jdbcUrl}</connect>
        <username>${dbUser}</username>
        <password-file>${passwordFile}</password-file>
        <table>${sourceTable}</table>
        <incremental>append</incremental>
        <check-column>id</check-column>
        <max-rows-per-second>${maxRowsPerSecond}</max-rows-per-second>
        <hive-url>${hiveUrl}</hive-url>
        <hive-import/>
        <hive-table>${hiveTable}</hive-table>
        <external-table-dir>${dataDir}</external-table-dir>
        <hive-partition>${partition}</hive-partition>
        <as-parquetfile/>
      </import>
    </ladle>
    <ok to="end"/>
    <error to="fail"/>
  </action>

  <kill name="fail">
    <message>${wf:errorMessage('load')}</message>
  </kill>

  <end name="end"/>
</workflow-app>
