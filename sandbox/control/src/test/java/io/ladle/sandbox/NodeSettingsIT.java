package io.ladle.sandbox;

import static io.ladle.sandbox.Workflows.node;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.oozie.client.WorkflowJob;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** One node that uses each of Oozie's common elements, each for an effect of its own. */
@ExtendWith(Cluster.Shared.class)
class NodeSettingsIT {
  private static final String WORKFLOW =
      """
      <workflow-app xmlns="uri:oozie:workflow:1.0" name="settings">
        <global>
          <resource-manager>${resourceManager}</resource-manager>
          <name-node>${nameNode}</name-node>
          <configuration>
            <property><name>dfs.blocksize</name><value>3145728</value></property>
            <property><name>fs.permissions.umask-mode</name><value>002</value></property>
          </configuration>
        </global>
        <start to="step"/>
        <action name="step">
          <ladle xmlns="uri:oozie:ladle-action:1.0">
            <prepare>
              <delete path="${base}/out"/>
              <mkdir path="${base}/prepared"/>
            </prepare>
            <launcher>
              <memory.mb>640</memory.mb>
              <java-opts>-Dfrom.launcher=yes</java-opts>
            </launcher>
            <job-xml>settings.xml</job-xml>
            <configuration>
              <property><name>fs.permissions.umask-mode</name><value>027</value></property>
            </configuration>
            <arg>import</arg>
            <arg>--connect</arg><arg>${jdbcUrl}</arg>
            <arg>--username</arg><arg>${dbUser}</arg>
            <arg>--password-file</arg><arg>${passwordFile}</arg>
            <arg>--table</arg><arg>orders</arg>
            <arg>--where</arg><arg>id &lt; 3 OR customer = 'No Details'</arg>
            <arg>--target-dir</arg><arg>${base}/out</arg>
            <arg>--options-file</arg><arg>shipped.txt</arg>
            <file>options.txt#shipped.txt</file>
          </ladle>
          <ok to="next"/>
          <error to="fail"/>
        </action>
        <action name="next">
          <fs>
            <touchz path="${wf:actionData('step')['path']}-has-${wf:actionData('step')['rows']}"/>
          </fs>
          <ok to="end"/>
          <error to="fail"/>
        </action>
        <kill name="fail"><message>${wf:errorMessage(wf:lastErrorNode())}</message></kill>
        <end name="end"/>
      </workflow-app>
      """;

  private static Path base;
  private static Path out;
  private static WorkflowJob job;
  private static FileStatus[] files;

  @BeforeAll
  static void runTheNode(Cluster cluster) throws Exception {
    base = cluster.newDirectory();
    out = new Path(base, "out");
    cluster.write(new Path(out, "stale"), "An import refuses a directory that exists.");
    job =
        cluster.run(
            Map.of(
                "workflow.xml",
                WORKFLOW,
                "options.txt",
                "--columns\nid,total\n",
                "settings.xml",
                """
                <configuration>
                  <property><name>dfs.replication</name><value>2</value></property>
                </configuration>
                """),
            Map.of("base", base.toString()));
    assertThat(job.getStatus())
        .as(node(job, "step").getErrorMessage())
        .isEqualTo(WorkflowJob.Status.SUCCEEDED);
    files = cluster.dataFiles(out);
  }

  @Test
  void globalSetsTheBlockSize() {
    assertThat(files).extracting(FileStatus::getBlockSize).containsOnly(3_145_728L);
  }

  @Test
  void configurationOverridesGlobal() {
    assertThat(files).extracting(FileStatus::getPermission).containsOnly(new FsPermission("640"));
  }

  @Test
  void jobXmlSetsTheReplication() {
    assertThat(files).extracting(FileStatus::getReplication).containsOnly((short) 2);
  }

  @Test
  void launcherSetsTheHeapAndTheJvmOptions(Cluster cluster) throws Exception {
    // Oozie gives the heap 80% of the container.
    assertThat(cluster.log(node(job, "step")))
        .contains("-Xmx512m")
        .containsPattern("(?m)^from.launcher=yes$");
  }

  @Test
  void prepareDeletesAndCreatesDirectories(Cluster cluster) throws Exception {
    assertThat(cluster.names(out)).doesNotContain("stale");
    assertThat(cluster.names(base)).contains("prepared");
  }

  @Test
  void argsChooseTheRowsAndTheShippedFileTheColumns(Cluster cluster) throws Exception {
    assertThat(cluster.text(out)).isEqualTo("1,19.9900\n2,1250.5000\n5,null\n");
  }

  @Test
  void theNextNodeReadsPathAndRows(Cluster cluster) throws Exception {
    assertThat(cluster.names(base)).containsExactly("out", "out-has-3", "prepared");
  }
}
