<?xml version="1.0" encoding="UTF-8"?>
<workflow-app xmlns="uri:oozie:workflow:1.0" name="daily-export">
  <global>
    <resource-manager>${resourceManager}</resource-manager>
    <name-node>${nameNode}</name-node>
  </global>

  <start to="export"/>

  <action name="export" retry-max="2" retry-interval="1">
    <ladle xmlns="uri:oozie:ladle-action:1.0">
      <export>
        <connect>${jdbcUrl}</connect>
        <username>${dbUser}</username>
        <password-file>${passwordFile}</password-file>
        <table>${copyTable}</table>
        <export-dir>${dayDir}</export-dir>
      </export>
    </ladle>
    <ok to="end"/>
    <error to="fail"/>
  </action>

  <kill name="fail">
    <message>${wf:errorMessage('export')}</message>
  </kill>

  <end name="end"/>
</workflow-app>
