<workflow-app name="From_Hue" xmlns="uri:oozie:workflow:0.5">
    <start to="sqoop-4f2a"/>
    <kill name="Kill">
        <message>A node failed: ${wf:errorMessage(wf:lastErrorNode())}</message>
    </kill>
    <action name="sqoop-4f2a">
        <sqoop xmlns="uri:oozie:sqoop-action:0.2">
            <job-tracker>${jobTracker}</job-tracker>
            <name-node>${nameNode}</name-node>
            <command>import --connect ${jdbcUrl} --username ${dbUser} --password-file ${passwordFile} --table customers --delete-target-dir --target-dir ${targetDir}/customers --as-textfile --fields-terminated-by , --lines-terminated-by \n --enclosed-by &#39; --num-mappers 1 --verbose</command>
        </sqoop>
        <ok to="generic-91c7"/>
        <error to="Kill"/>
    </action>
    <action name="generic-91c7">
        <ladle xmlns="uri:oozie:ladle-action:1.0">
          <job-tracker>${jobTracker}</job-tracker>
          <name-node>${nameNode}</name-node>
          <import>
            <connect>${jdbcUrl}</connect>
            <username>${dbUser}</username>
            <password-file>${passwordFile}</password-file>
            <table>orders</table>
            <target-dir>${targetDir}/orders</target-dir>
            <delete-target-dir/>
            <as-parquetfile/>
          </import>
        </ladle>
        <ok to="End"/>
        <error to="Kill"/>
    </action>
    <end name="End"/>
</workflow-app>
