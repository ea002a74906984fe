<?xml version="1.0" encoding="UTF-8"?>
<workflow-app xmlns="uri:oozie:workflow:1.0" name="upsert">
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
        <target-dir>${targetDir}</target-dir>
        <delete-target-dir/>
        <as-avrodatafile/>
      </import>
    </ladle>
    <ok to="upsert"/>
    <error to="fail"/>
  </action>

  <action name="upsert">
    <ladle xmlns="uri:oozie:ladle-action:1.0">
      <export>
        <connect>${jdbcUrl}</connect>
        <username>${dbUser}</username>
        <password-file>${passwordFile}</password-file>
        <table>${copyTable}</table>
        <export-dir>${wf:actionData('import')['path']}</export-dir>
        <update-key>id</update-key>
        <update-mode>allowinsert</update-mode>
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
