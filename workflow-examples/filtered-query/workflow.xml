<?xml version="1.0" encoding="UTF-8"?>
<workflow-app xmlns="uri:oozie:workflow:1.0" name="filtered-query">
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
        <query><![CDATA[
          SELECT o.id, o.customer, c.city, o.total
          FROM orders o JOIN customers c ON c.name = o.customer
          WHERE o.due >= '${since}' AND o.total <> 0
        ]]></query>
        <target-dir>${targetDir}</target-dir>
        <delete-target-dir/>
        <header/>
      </import>
    </ladle>
    <ok to="end"/>
    <error to="fail"/>
  </action>

  <kill name="fail">
    <message>${wf:lastErrorNode()} failed: ${wf:errorMessage(wf:lastErrorNode())}</message>
  </kill>

  <end name="end"/>
</workflow-app>
