<?xml version="1.0" encoding="UTF-8"?>
<workflow-app xmlns="uri:oozie:workflow:1.0" name="whole-database">
  <global>
    <resource-manager>${resourceManager}</resource-manager>
    <name-node>${nameNode}</name-node>
  </global>

  <start to="import"/>

  <action name="import">
    <ladle xmlns="uri:oozie:ladle-action:1.0">
      <import-all-tables>
        <connect>${jdbcUrl}</connect>
        <username>${dbUser}</username>
        <password-file>${passwordFile}</password-file>
        <exclude-tables>${excludedTables}</exclude-tables>
        <warehouse-dir>${warehouseDir}</warehouse-dir>
        <delete-target-dir/>
      </import-all-tables>
    </ladle>
    <ok to="end"/>
    <error to="fail"/>
  </action>

  <kill name="fail">
    <message>${wf:lastErrorNode()} failed: ${wf:errorMessage(wf:lastErrorNode())}</message>
  </kill>

  <end name="end"/>
</workflow-app>
