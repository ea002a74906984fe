package io.ladle.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** {@link CoordinatorExamplesIT} runs coordinators that succeed. */
@ExtendWith(Cluster.Shared.class)
class CoordinatorIT {
  private static final String COORDINATOR =
      """
      <coordinator-app xmlns="uri:oozie:coordinator:0.4" name="daily" frequency="${coord:days(1)}"
          start="2024-02-28T00:00Z" end="2024-03-01T00:00Z" timezone="UTC">
        <action>
          <workflow>
            <app-path>${appPath}</app-path>
            <configuration>
              <property>
                <name>day</name>
                <value>${coord:formatTime(coord:nominalTime(), 'yyyy-MM-dd')}</value>
              </property>
            </configuration>
          </workflow>
        </action>
      </coordinator-app>
      """;

  private static final String PROPERTIES =
      """
      nameNode=hdfs://replaced-by-the-sandbox.invalid
      appPath=${nameNode}/user/${user.name}/schedules/daily
      oozie.coord.application.path=${appPath}/coordinator.xml
      oozie.use.system.libpath=true
      """;

  @Test
  void failsIfOneDayFails(Cluster cluster) throws Exception {
    Path base = cluster.newDirectory();
    cluster.write(new Path(base, "2024-02-29"), "The day before is missing.");

    Command run =
        run(
            cluster,
            Workflows.oneStep("<fs><move source='${base}/${day}' target='${base}/moved'/></fs>"),
            base);

    assertThat(run.endsWith(1).out()).matches("\\S+-C DONEWITHERROR\n");
    assertThat(run.err()).contains("@1 step: ERROR FS006", "@2 step: OK");
  }

  private static Command run(Cluster cluster, String workflow, Path base) throws Exception {
    Map<String, String> files =
        Map.of(
            "coordinator.xml", COORDINATOR, "job.properties", PROPERTIES, "workflow.xml", workflow);
    Workspace workspace = cluster.workspace();
    return workspace.sandbox("run", workspace.folder(files).toString(), "-Dbase=" + base);
  }
}
