<?xml version="1.0" encoding="UTF-8"?>
<workflow-app xmlns="uri:oozie:workflow:1.0" name="hive-round-trip">
  <global>
    <resource-manager>${resourceManager}</resource-manager>
    <name-node>${nameNode}</name-node>
  </global>

  <start to="import"/>

  <action name="import">
    <ladle xmlns="uri:oozie:ladle-action:1.0">
      <import>
        <connect>${jdbcUrl}</connect>
        <username>${dbUser}</username>
        <password-file>${passwordFile}</password-file>
        <table>${sourceTable}</table>
        <hive-url>${hiveUrl}</hive-url>
        <hive-import/>
        <hive-overwrite/>
      </import>
    </ladle>
    <ok to="any-rows"/>
    <error to="fail"/>
  </action>

  <decision name="any-rows">
    <switch>
      <case to="export">${wf:actionData('import')['rows'] gt 0}</case>
      <default to="end"/>
    </switch>
  </decision>

  <action name="export">
    <ladle xmlns="uri:oozie:ladle-action:1.0">
      <export>
        <connect>${jdbcUrl}</connect>
        <username>${dbUser}</username>
        <password-file>${passwordFile}</password-file>
        <table>${copyTable}</table>
        <hive-url>${hiveUrl}</hive-url>
        <hive-table>${wf:actionData('import')['hiveTable']}</hive-table>
      </export>
    </ladle>
    <ok to="end"/>
    <error to="fail"/>
  </action>

  <kill name="fail">
    <message>${wf:lastErrorNode()} failed: ${wf:errorMessage(wf:lastErrorNode())}</message>
  </kill>

  <end name="end"/>
</workflow-app>
