package io.ladle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ScanTest extends CommandFixture {
  private static final String LOGIN =
      "--connect ${url} --username ${user} --password-file ${secret}";

  private void write(String name, String text) throws IOException {
    Files.createDirectories(scratch.resolve(name).getParent());
    Files.writeString(scratch.resolve(name), text);
  }

  /** Writes a workflow with a node for each name and content. */
  private void workflow(String folder, String... nodes) throws IOException {
    StringBuilder xml = new StringBuilder("<workflow-app xmlns='uri:oozie:workflow:0.5' name='w'>");
    for (int i = 0; i < nodes.length; i += 2) {
      xml.append(
          "<action name='%s'><sqoop xmlns='uri:oozie:sqoop-action:0.4'>%s</sqoop></action>"
              .formatted(
                  nodes[i],
                  nodes[i + 1].startsWith("<")
                      ? nodes[i + 1]
                      : "<command>" + nodes[i + 1] + "</command>"));
    }
    write("apps/" + folder + "/workflow.xml", xml + "</workflow-app>");
  }

  @BeforeEach
  void writeJobProperties() throws IOException {
    write("password", db.password());
    write(
        "apps/job.properties",
        "url=%s \nuser=%s\nhome=%s\nsecret=${home}/password\n"
            .formatted(db.url(), db.user(), scratch));
  }

  /** Returns each step's lines, by the end of its name. */
  private Map<String, String> scan(int status, Object... flags) {
    Shell.Result result = shell.run("scan", scratch.resolve("apps"), List.of(flags));
    assertThat(result.status()).as(result.out() + result.err()).isEqualTo(status);
    assertThat(result.out() + result.err()).doesNotContain(db.password(), "in-clear");
    Map<String, String> steps = new HashMap<>();
    for (String step : result.out().split("\n(?! )")) {
      String[] parts = step.split(": ", 2);
      steps.put(parts[0].replaceFirst(".*(node |/)", ""), parts[parts.length - 1]);
    }
    return steps;
  }

  @Test
  void eachNodeHasAVerdictAndItsDifferences() throws Exception {
    workflow(
        "a",
        "plain",
        "sqoop import "
            + LOGIN
            + "\n --query \"SELECT * FROM a JOIN b WHERE \\$CONDITIONS\" --target-dir x",
        "export",
        "export --connect jdbc:oracle:thin:@db:1521:x --password in-clear --table t --export-dir d",
        "refused",
        "import " + LOGIN + " --table t --accumulo-table t",
        "contradictory",
        "import " + LOGIN + " --table t --append --delete-target-dir",
        "hive",
        "import " + LOGIN + " --table t --hive-import",
        "job",
        "job --exec daily -- --password in-clear",
        "create",
        "job --create daily -- import --tabel t",
        "site",
        "<configuration><property><name>sqoop.bigdecimal.format.string</name><value>false</value></property>"
            + "<property><name>ladle.sqoop-action</name><value>stock</value></property></configuration>"
            + "<command>version</command><file>${nameNode}/${home}/hive-site.xml</file>");
    Map<String, String> steps = scan(2);
    assertThat(steps.get("plain"))
        .startsWith("will run")
        .contains("One connection", "text with a delimiter");
    assertThat(steps.get("export"))
        .startsWith("will run")
        .contains("plain JDBC", "one transaction", "password in clear");
    assertThat(steps.get("refused")).startsWith("will fail").contains("--accumulo-table");
    assertThat(steps.get("contradictory"))
        .startsWith("will fail")
        .contains("cannot be used together");
    assertThat(steps.get("hive")).startsWith("will fail").contains("ladle.hive-url");
    assertThat(steps.get("job")).startsWith("will run").contains("metastore");
    assertThat(steps.get("create")).startsWith("will fail").contains("--tabel");
    assertThat(steps.get("site")).startsWith("will run").contains("sqoop.bigdecimal.format.string");
    assertThat(steps).containsEntry("8 steps", "4 will run, 4 will fail.");
    assertThat(scan(2, "-Dladle.hive-url=jdbc:hive2://hive.example.com/").get("hive"))
        .startsWith("will run");
  }

  @Test
  void variablesComeFromTheFilesAroundAndAreNotGuessed() throws Exception {
    workflow(
        "a",
        "values",
        "import "
            + LOGIN
            + " --table ${table} -m ${mappers} --incremental ${mode} --check-column id"
            + " --last-value ${wf:actionData('a b')['c']} --fields-terminated-by ${wf:conf('tab.char')}",
        "flags",
        "import " + LOGIN + " ${source}",
        "command",
        "${whole}");
    Map<String, String> steps = scan(0);
    assertThat(steps.get("values"))
        .startsWith("will run")
        .contains("mappers, mode, tab.char, table, wf:actionData");
    assertThat(steps.get("flags")).startsWith("cannot be told").contains("needs --table", "source");
    assertThat(steps.get("command")).startsWith("cannot be told").contains("whole");

    write(
        "apps/a/config-default.xml",
        "<configuration><property><name>mappers</name><value>many</value></property></configuration>");
    write(
        "apps/a/coordinator.xml",
        "<coordinator-app><action><workflow><configuration><property><name>source</name>"
            + "<value>--table t -m ${threads} --where day=${coord:formatTime(coord:nominalTime(), 'y M')}</value>"
            + "</property></configuration></workflow></action></coordinator-app>");
    steps = scan(2, "-Dwhole=version");
    assertThat(steps.get("values")).startsWith("will fail").contains("--num-mappers is a number");
    assertThat(steps.get("flags")).startsWith("will run").contains("coord:formatTime");
    assertThat(steps.get("command")).isEqualTo("will run");
    assertThat(scan(2, "-Dthreads=0").get("flags")).contains("--num-mappers is a number");
    assertThat(scan(0, "-Dladle.sqoop-action=stock"))
        .containsEntry("3 steps", "3 will stay on Sqoop.");
  }

  @Test
  void optionsFilesAreReadThroughTheirNodeOrByThemselves() throws Exception {
    String login =
        "# Shared\r\nimport\r\n--connect\r\n" + db.url() + "\r\n--password\r\nin-clear\r\n";
    write("apps/a/login.txt", "\ufeff" + login);
    write("apps/loose/whole.opts", login + "--table\nt\n");
    write("apps/loose/part.opts", login);
    write("apps/loose/bad.opts", login + "--tabel\nt\n");
    write("apps/loose/script.py", "import\nos\n");
    workflow(
        "a",
        "shipped",
        "<arg>--options-file</arg><arg>o</arg><arg>--table</arg><arg>t</arg><file>${nameNode}/apps/a/login.txt#o</file>",
        "unshipped",
        "--options-file o --table t");
    Map<String, String> steps = scan(2);
    assertThat(steps)
        .containsOnlyKeys("shipped", "unshipped", "whole.opts", "part.opts", "bad.opts", "5 steps");
    assertThat(steps.get("shipped")).startsWith("will run");
    assertThat(steps.get("unshipped")).startsWith("cannot be told").contains("no <file>");
    assertThat(steps.get("whole.opts")).startsWith("will run");
    assertThat(steps.get("part.opts")).startsWith("cannot be told").contains("needs --table");
    assertThat(steps.get("bad.opts")).startsWith("will fail").contains("--tabel", "--table");
  }

  @Test
  void whatTheWorkflowReadsOfANodeIsLookedAt() throws Exception {
    write(
        "apps/w.xml",
        """
        <workflow-app xmlns="uri:oozie:workflow:1.0">
          <action name="n" retry-max="2"><sqoop xmlns="uri:oozie:sqoop-action:1.0"><arg>version</arg></sqoop></action>
          <kill><message>${hadoop:counters('n')[RECORDS][MAP_OUT]} ${hadoop:counters("n")['g']['SPILLED_RECORDS']}
            ${wf:actionData('n')['hadoopJobs']} ${wf:errorCode('other')}</message></kill>
        </workflow-app>""");
    assertThat(scan(0).get("n"))
        .contains("retry-max", "SPILLED_RECORDS", "hadoopJobs")
        .doesNotContain("MAP_OUT", "errorCode");
  }

  @Test
  void aFileThatCannotBeReadIsNamedAndNoOtherIsOpenedForIt() throws Exception {
    workflow("broken", "n", "import --connect jdbc:mysql://h/d?user=u&password=in-clear");
    write(
        "apps/entity/workflow.xml",
        "<!DOCTYPE w [<!ENTITY e SYSTEM '%s'>]><w xmlns='uri:oozie:sqoop-action:0.2'>&e;</w>"
            .formatted(scratch.resolve("password").toUri()));
    workflow("sound", "n", "version");
    Shell.Result result = shell.run("scan", scratch.resolve("apps"));
    assertThat(result.err())
        .contains("broken/workflow.xml is not well-formed XML, at line 1", "entity/workflow.xml");
    assertThat(result.out())
        .contains("sound/workflow.xml, node n: will run")
        .doesNotContain("in-clear");
    assertThat(shell.run("scan", scratch.resolve("none")).err()).contains("There is no", "none");
  }

  @Test
  void withTheDatabaseItFindsTheValuesThatWouldFailAndChangesNothing() throws Exception {
    db.execute(
        """
        CREATE TABLE notes (id INT PRIMARY KEY, note TEXT, at DATETIME(6));
        INSERT INTO notes VALUES (1, 'a', '2024-01-01'), (2, 'b,c', '2024-01-01 00:00:00.000001'), (3, 'd\\ne', NULL);
        CREATE TABLE prices (price DECIMAL(5, 1))""");
    write("prices/part-m-00000", "1.5\n2.25\n");
    String from = "import " + LOGIN + " --target-dir ${home}/out/${day} --table ";
    workflow(
        "a",
        "clean",
        from + "people --incremental append --check-column id",
        "text",
        from + "notes",
        "avro",
        from + "notes --as-avrodatafile",
        "all",
        "import-all-tables " + LOGIN,
        "export",
        "export " + LOGIN + " --table prices --export-dir ${home}/prices",
        "later",
        "export " + LOGIN + " --table prices --export-dir ${home}/later",
        "filtered",
        from + "notes --where id=${id}");
    List<Path> before = everything();

    Map<String, String> steps = scan(2, "--check-values");

    assertThat(steps.get("clean"))
        .startsWith("will run")
        .contains("Checked 2 rows of table people");
    assertThat(steps.get("text"))
        .startsWith("will fail")
        .contains("'b,c'", "--escaped-by", "notes.note, values that did not arrive exactly: 2");
    assertThat(steps.get("avro"))
        .startsWith("will fail")
        .contains("notes.at, values that did not arrive exactly: 1");
    assertThat(steps.get("all"))
        .startsWith("will fail")
        .contains("'b,c'", "Checked 2 rows of table people");
    assertThat(steps.get("export")).startsWith("will fail").contains("2.25", "line 2");
    assertThat(steps.get("later")).startsWith("cannot be told").contains("later");
    assertThat(steps.get("filtered")).startsWith("will run").contains("values were not checked");
    assertThat(everything()).isEqualTo(before);
    assertThat(db.rows("SELECT * FROM prices")).isEmpty();

    Files.delete(scratch.resolve("password"));
    assertThat(
            scan(0, "--check-values", "--password", db.password(), "-Dladle.on-loss=allow")
                .get("text"))
        .startsWith("will run")
        .contains("did not arrive exactly: 2");
  }

  private List<Path> everything() throws IOException {
    try (Stream<Path> paths = Files.walk(scratch)) {
      return paths.sorted().toList();
    }
  }
}
