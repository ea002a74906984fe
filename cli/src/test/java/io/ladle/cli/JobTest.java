package io.ladle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobTest extends CommandFixture {
  private static final List<String> BY_ID =
      List.of("--incremental", "append", "--check-column", "id");

  private Shell.Result job(Object... words) {
    return shell.run(ArrayUtils.addAll(new Object[] {"job"}, words));
  }

  private Shell.Result jobSucceeds(Object... words) {
    Shell.Result result = job(words);
    assertThat(result.status()).as(result.err()).isZero();
    return result;
  }

  private List<String> people() {
    return List.of(
        "--",
        "import",
        "--connect",
        db.url(),
        "--username",
        db.user(),
        "--table",
        "people",
        "--target-dir",
        out.toString());
  }

  private void create(Object... flags) {
    shell.environment.put("LADLE_PASSWORD", db.password());
    jobSucceeds(ArrayUtils.addAll(new Object[] {"--create", "daily", people()}, flags));
  }

  private String storedText() throws IOException {
    return textUnder(scratch.resolve("state"));
  }

  @Test
  void eachRunGoesOnFromTheLast() throws Exception {
    create(BY_ID, "--last-value", "1");
    assertThat(jobSucceeds("--show", "daily").out())
        .startsWith("Job: daily\nTool: import\nOptions:\n----------------------------\n")
        .contains(
            "\nincremental.last.value = 1\n",
            "\ndb.table = people\n",
            "\nincremental.mode = AppendRows\n");

    jobSucceeds("--exec", "daily");
    db.execute("INSERT INTO people VALUES (3, 'cy')");
    jobSucceeds("--exec", "daily");
    assertThat(jobSucceeds("--exec", "daily").out()).contains("Retrieved 0 records.");

    assertThat(textUnder(out).lines()).containsExactlyInAnyOrder("2,null", "3,cy");
    assertThat(jobSucceeds("--show", "daily").out()).contains("\nincremental.last.value = 3\n");
    assertThat(shell.run("state", "show").out()).isEqualTo("job daily: last value 3\n");

    assertThat(jobSucceeds("--exec", "daily", "--", "--last-value", "0").out())
        .contains("Retrieved 3 records.");
    assertThat(jobSucceeds("--exec", "daily").out()).contains("Retrieved 0 records.");
  }

  @Test
  void aSqoopNodeTakesTheRecordedPasswordFromTheMetastoreAtEachRun() throws Exception {
    String row = "INSERT INTO SQOOP_SESSIONS VALUES('old','%s','%s','%s')\n";
    StringBuilder script =
        new StringBuilder("CREATE MEMORY TABLE SQOOP_SESSIONS(JOB_NAME VARCHAR(64))\n");
    script.append("INSERT INTO SQOOP_ROOT VALUES(NULL,'sqoop.hsqldb.job.storage.version','0')\n");
    script.append(
        "INSERT INTO SQOOP_ROOT VALUES(0,'sqoop.hsqldb.job.info.table','SQOOP_SESSIONS')\n");
    script.append(row.formatted("sqoop.tool", "eval", "schema"));
    script.append(row.formatted("sqoop.property.set.id", "0", "schema"));
    Map.of(
            "db.connect.string",
            db.url(),
            "db.username",
            db.user(),
            "db.password",
            db.password(),
            "db.query",
            "SELECT name FROM people")
        .forEach((name, value) -> script.append(row.formatted(name, value, "SqoopOptions")));
    Files.writeString(scratch.resolve("metastore.db.script"), script);
    Configuration node = new Configuration();
    node.set("ladle.state-dir", scratch.resolve("state").toString());

    for (int run = 0; run < 2; run++) {
      ByteArrayOutputStream log = new ByteArrayOutputStream();
      new Command(node, Surroundings.sqoopNode(new PrintStream(log, true, UTF_8)), true)
          .run(List.of("job", "--exec", "old", "--meta-connect", scratch + "/metastore.db"));
      assertThat(log.toString(UTF_8) + storedText())
          .contains("| ann")
          .doesNotContain(db.password());
    }
  }

  @Test
  void anOverrideReplacesItsAlternativesForOneRun() throws Exception {
    Path file = Files.writeString(scratch.resolve("pw"), "wrong");
    create("--password-file", file, "--as-parquetfile", "--where", "id = 2");

    jobSucceeds(
        "--exec", "daily", "--", "--password", db.password(), "--as-textfile", "--where", "id = 1");

    assertThat(textUnder(out)).isEqualTo("1,ann\n");
    assertThat(jobSucceeds("--show", "daily").out())
        .contains("db.where.clause = id = 2\n", "hdfs.file.format = ParquetFile\n");
  }

  @Test
  void isListedUntilItIsDeletedWithItsWatermark() {
    create(BY_ID, "--last-value", "1");
    assertThat(job("--create", "daily", people()).err()).contains("already exists");
    assertThat(jobSucceeds("--list").out()).isEqualTo("Available jobs:\n  daily\n");
    assertThat(job("--exec", "dialy").err())
        .contains("There is no job dialy", "Did you mean daily?");

    jobSucceeds("--delete", "daily");

    assertThat(jobSucceeds("--list").out()).isEqualTo("Available jobs:\n");
    assertThat(shell.run("state", "show").out()).startsWith("There is no watermark");
    for (String operation : List.of("--exec", "--show", "--delete")) {
      assertThat(job(operation, "daily").status()).isEqualTo(2);
    }
    assertThat(out).doesNotExist();
  }

  @Test
  void keepsNoPasswordInAnyForm() throws Exception {
    String secret = db.password();
    String host = db.url().replaceFirst("\\?.*", "");
    Path options = Files.writeString(scratch.resolve("options"), "--password\n" + secret);
    Map<String, List<String>> ways =
        Map.of(
            "flag", List.of("--connect", db.url(), "--password", secret),
            "prompt", List.of("--connect", db.url(), "-P"),
            "file", List.of("--connect", db.url(), "--options-file", options.toString()),
            "parameter",
                List.of(
                    "--connect",
                    db.url() + (host.equals(db.url()) ? "?" : "&") + "password=" + secret),
            "authority",
                List.of(
                    "--connect", db.url().replace("//", "//" + db.user() + ":" + secret + "@")));

    ways.forEach(
        (name, flags) -> {
          shell.environment.remove("LADLE_PASSWORD");
          jobSucceeds(
              "-Dfs.s3a.secret.key=" + secret,
              "--create",
              name,
              "--",
              "list-tables",
              "-Dmy.url=jdbc:x;password=" + secret,
              "--username",
              db.user(),
              flags);
          assertThat(job("--exec", name).err()).contains("needs a password");
          assertThat(jobSucceeds("--exec", name, "--", "--password", secret).out())
              .isEqualTo("people\n");
          shell.environment.put("LADLE_PASSWORD", secret);
          assertThat(jobSucceeds("--exec", name).out()).isEqualTo("people\n");
        });

    assertThat(storedText()).contains("list-tables").doesNotContain(secret);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          jdbc:x://h/d?password=s3cret&a=1          | jdbc:x://h/d?a=1
          jdbc:x://h/d?a=1&password=s3cret&b=2      | jdbc:x://h/d?a=1&b=2
          jdbc:x://h;user=u;password={s3;c}}ret};b=2 | jdbc:x://h;user=u;b=2
          jdbc:oracle:thin:u/s3cret@//h:1521/d      | jdbc:oracle:thin:@//h:1521/d
          """)
  void takesThePasswordOutOfAUrl(String typed, String kept) {
    jobSucceeds("--create", "j", "--", "list-tables", "--connect", typed);
    assertThat(jobSucceeds("--show", "j").out())
        .contains("db.connect.string = " + kept + "\n", "db.require.password = true");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --create j                                                            | needs a tool after --
          --create j -- job --list                                              | cannot be saved
          --create j -- import --connect jdbc:x                                 | needs --table
          --create j -- import --connect jdbc:x --table t --incremental append  | needs --check-column
          --create j -- import --connect jdbc:x --table t --run-id r            | repeat of the first
          --create j -- export --connect jdbc:x --table t                       | needs --export-dir
          --create j -- eval --connect jdbc:x?trustStorePassword=s3cret -e x         | not the login's
          --create j -- import --connect jdbc:x --table t --hive-url jdbc:hive2://h/;password=s3cret | Hive's URL
          --create j -- import --connect jdbc:x --table t --incremental append --check-column c --watermark w | its own watermark
          --list --show j                                                       | cannot be used together
          --verbose=false                                                       | needs one of --create
          """)
  void refusesABadCommandLineAndSavesNothing(String line, String message) {
    Shell.Result result = job(List.of(line.split(" ")));
    assertThat(result.err()).contains(message);
    assertThat(result.status()).isEqualTo(2);
    assertThat(scratch.resolve("state")).doesNotExist();
  }

  @Test
  void doesNotResetAWatermarkOfTheSameName() {
    succeed("import", "--table", "people", "--target-dir", out, BY_ID, "--watermark", "daily");

    assertThat(job("--create", "daily", people(), BY_ID).err())
        .contains("A watermark is already called daily");
    assertThat(shell.run("state", "show").out()).isEqualTo("watermark daily: last value 2\n");
  }

  @Test
  void doesNotStartFromZeroWhenItsWatermarkIsLost() throws Exception {
    create(BY_ID, "--last-value", "1");
    Files.move(scratch.resolve("state/watermarks"), scratch.resolve("lost"));

    assertThat(job("--exec", "daily").err())
        .contains("has lost its watermark, which began at 1", "ladle state reset");
    assertThat(out).doesNotExist();

    shell.run("state", "reset", "daily", "--last-value", "1");
    jobSucceeds("--exec", "daily");
    assertThat(textUnder(out)).isEqualTo("2,null\n");
  }

  @Test
  void itsOwnConfigurationCannotMoveItsWatermark() throws Exception {
    Path settings = Files.writeString(scratch.resolve("site.xml"), "<configuration/>");
    create(
        BY_ID,
        "--last-value",
        "1",
        "-conf",
        settings,
        "-Dladle.state-dir=" + scratch.resolve("other"),
        "-Dladle.run-id=once");

    jobSucceeds("--exec", "daily", "--", "-Dladle.state-dir=" + scratch.resolve("other"));
    db.execute("INSERT INTO people VALUES (3, 'cy')");
    jobSucceeds("--exec", "daily");

    assertThat(textUnder(out).lines()).containsExactlyInAnyOrder("2,null", "3,cy");
    assertThat(scratch.resolve("other")).doesNotExist();
  }
}
