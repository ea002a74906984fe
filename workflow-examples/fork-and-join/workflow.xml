<?xml version="1.0" encoding="UTF-8"?>
<workflow-app xmlns="uri:oozie:workflow:1.0" name="fork-and-join">
  <global>
    <resource-manager>${resourceManager}</resource-manager>
    <name-node>${nameNode}</name-node>
  </global>

  <start to="tables"/>

  <fork name="tables">
    <path start="orders"/>
    <path start="customers"/>
    <path start="products"/>
  </fork>

  <action name="orders">
    <ladle xmlns="uri:oozie:ladle-action:1.0">
      <import>
        <connect>${jdbcUrl}</connect>
        <username>${dbUser}</username>
        <password-file>${passwordFile}</password-file>
        <table>orders</table>
        <warehouse-dir>${warehouseDir}</warehouse-dir>
        <delete-target-dir/>
        <as-parquetfile/>
      </import>
    </ladle>
    <ok to="imported"/>
    <error to="fail"/>
  </action>

  <action name="customers">
    <ladle xmlns="uri:oozie:ladle-action:1.0">
      <import>
        <connect>${jdbcUrl}</connect>
        <username>${dbUser}</username>
        <password-file>${passwordFile}</password-file>
        <table>customers</table>
        <warehouse-dir>${warehouseDir}</warehouse-dir>
        <delete-target-dir/>
        <as-parquetfile/>
      </import>
    </ladle>
    <ok to="imported"/>
    <error to="fail"/>
  </action>

  <action name="products">
    <ladle xmlns="uri:oozie:ladle-action:1.0">
      <import>
        <connect>${jdbcUrl}</connect>
        <username>${dbUser}</username>
        <password-file>${passwordFile}</password-file>
        <table>products</table>
        <warehouse-dir>${warehouseDir}</warehouse-dir>
        <delete-target-dir/>
        <as-parquetfile/>
      </import>
    </ladle>
    <ok to="imported"/>
    <error to="fail"/>
  </action>

  <join name="imported" to="ready"/>

  <action name="ready">
    <fs>
      <touchz path="${warehouseDir}/_READY"/>
    </fs>
    <ok to="end"/>
    <error to="fail"/>
  </action>

  <kill name="fail">
    <message>${wf:lastErrorNode()} failed: ${wf:errorMessage(wf:lastErrorNode())}</message>
  </kill>

  <end name="end"/>
</workflow-app>
