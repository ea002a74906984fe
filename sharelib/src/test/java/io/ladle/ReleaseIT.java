package io.ladle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.testkit.Machine;
import io.ladle.testkit.MariaDbServer;
import io.ladle.testkit.MySqlServer;
import io.ladle.testkit.PostgresServer;
import io.ladle.testkit.PrivateServer;
import io.ladle.testkit.TestDatabase;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The release archive, unpacked away from the checkout and run as a process. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ReleaseIT {
  private static final Path CHECKOUT = Path.of(System.getProperty("ladle.checkout"));

  @TempDir static Path unpacked;
  private static Path home;

  /** Once the first test has made a class archive, the others start from it. */
  private static String classArchive = "";

  @TempDir Path scratch;
  private TestDatabase db;

  @BeforeAll
  static void unpack() throws Exception {
    try (var archives =
        Files.newDirectoryStream(CHECKOUT.resolve("sharelib/target"), "ladle-*.tar.gz")) {
      Path archive = archives.iterator().next();
      Machine.run(List.of("tar", "-xzf", archive.toString(), "-C", unpacked.toString()));
      home = unpacked.resolve(archive.getFileName().toString().replace(".tar.gz", ""));
    }
  }

  @BeforeAll
  static void readyMySqlForCellsOf100Megabytes() throws Exception {
    try (TestDatabase server = MySqlServer.shared().newDatabase()) {
      server.execute(
          "SET GLOBAL max_allowed_packet = 1073741824, GLOBAL innodb_buffer_pool_size = 536870912");
      server.execute("ALTER INSTANCE DISABLE INNODB REDO_LOG");
    }
  }

  @BeforeEach
  void createTable() throws Exception {
    db = MySqlServer.shared().newDatabase();
    db.execute(
        "CREATE TABLE t (id INT PRIMARY KEY, s TEXT); INSERT INTO t VALUES (1, '名称'), (2, 'b'); CREATE TABLE twin LIKE t");
  }

  private ProcessBuilder ladle(String tool, String... flags) {
    List<String> command =
        new ArrayList<>(
            List.of(
                home.resolve("bin/ladle").toString(),
                tool,
                "--connect",
                db.url(),
                "--username",
                db.user()));
    command.addAll(List.of(flags));
    ProcessBuilder process =
        new ProcessBuilder(command).directory(scratch.toFile()).redirectErrorStream(true);
    process.environment().put("LADLE_PASSWORD", db.password());
    process.environment().put("LADLE_CACHE_DIR", "");
    process.environment().put("LADLE_OPTS", classArchive + " -XX:TieredStopAtLevel=1");
    process.environment().keySet().removeIf(name -> name.startsWith("HADOOP_"));
    return process;
  }

  private static String finish(Process process, int status) throws Exception {
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isEqualTo(status);
    return output;
  }

  /** Runs a shell script, in which {@code "$@"} is the command. */
  private static ProcessBuilder inScript(ProcessBuilder command, String script) {
    command.command().addAll(0, List.of("bash", "-c", script, "script"));
    return command;
  }

  @Test
  void roundTripsWithNoHadoopAndNoLocale() throws Exception {
    // The shell spells the characters, so that this JVM's own locale does not matter.
    String script = "name=$(printf '\\345\\220\\215\\347\\247\\260'); LC_ALL=C \"$@\" \"$name\" ";
    String imported =
        finish(
            inScript(
                    ladle("import", "--table", "t", "--target-dir"),
                    script + "--where \"s = '$name'\"")
                .start(),
            0);
    assertThat(imported.lines()).hasSize(3).last().isEqualTo("Retrieved 1 records.");
    assertThat(imported).contains("/名称 in ");
    finish(
        inScript(ladle("export", "--table", "twin", "--export-dir"), script + "&& rm -r \"$name\"")
            .start(),
        0);
    assertThat(db.rows("SELECT * FROM twin")).containsExactly("1|名称");
  }

  @Test
  @Order(1)
  void aSuccessLeadsToAClassArchiveAndAFailureDoesNot() throws Exception {
    ProcessBuilder failing = ladle("import", "--table", "absent");
    ProcessBuilder command = ladle("import", "--table", "t", "--append");
    failing.environment().remove("LADLE_CACHE_DIR");
    command.environment().remove("LADLE_CACHE_DIR");
    finish(failing.start(), 2);
    assertThat(home.resolve("cache")).isEmptyDirectory();

    assertThat(finish(command.start(), 0).lines()).hasSize(3);
    command.environment().put("LADLE_OPTS", "-Xlog:class+load:file=loaded");
    assertThat(finish(command.start(), 0).lines()).hasSize(3);
    assertThat(scratch.resolve("loaded"))
        .content()
        .contains("io.ladle.engine.transfer.Import source: shared");
    assertThat(home.resolve("cache").toFile().list())
        .singleElement()
        .asString()
        .matches("ladle-import-mysql-\\d+\\.jsa");

    // Java rejects the archive under these settings.
    command.environment().put("LADLE_OPTS", "-XX:-UseCompressedOops");
    assertThat(finish(command.start(), 0).lines()).hasSize(3);
    classArchive =
        "-Xlog:cds*=off -XX:SharedArchiveFile=" + home.resolve("cache").toFile().listFiles()[0];
  }

  @Test
  void startedAsSqoopItWritesSqoopsBytes() throws Exception {
    db.execute(
        "CREATE TABLE flags (id TINYINT(1), s TEXT); INSERT INTO flags VALUES (1, 'say \"hi\"')");
    ProcessBuilder plain = ladle("import", "--table", "flags", "--append");
    ProcessBuilder sqoop = ladle("import", "--table", "flags", "--append");
    sqoop.command().set(0, home + "/bin/sqoop");
    ProcessBuilder sibling = ladle("import", "--table", "flags", "--append");
    sibling.command().set(1, home + "/bin/sqoop-import");
    sibling.command().remove(0);
    for (ProcessBuilder command : List.of(plain, sqoop, sibling)) {
      finish(command.start(), 0);
    }
    assertThat(scratch.resolve("flags/part-m-00000")).hasContent("1,\"say \"\"hi\"\"\"");
    assertThat(scratch.resolve("flags/part-m-00001")).hasContent("true,say \"hi\"");
    assertThat(scratch.resolve("flags/part-m-00002")).hasContent("true,say \"hi\"");
  }

  @Test
  void parquetRoundTripsACellOf100Megabytes() throws Exception {

    db.execute("CREATE TABLE big (id INT PRIMARY KEY, b LONGBLOB); CREATE TABLE copy LIKE big");

    String insert = "INSERT INTO big VALUES (1, REPEAT(RANDOM_BYTES(1024), 102400)), (2, NULL)";
    finish(ladle("eval", "--query", insert).start(), 0);
    finishInHeap("1g", "import", "--table big --as-parquetfile");
    finishInHeap("1g", "export", "--table copy --export-dir big");
    assertThat(scratch.resolve("big/part-m-00000.snappy.parquet")).exists();
    assertThat(
            db.rows(
                "SELECT id, LENGTH(a.b) FROM big a JOIN copy c USING (id) WHERE a.b <=> c.b ORDER BY id"))
        .containsExactly("1|104857600", "2|<null>");
  }

  @Test
  void carriesTheDriversOfPostgresAndMariaDb() throws Exception {
    for (PrivateServer server : List.of(PostgresServer.shared(), MariaDbServer.shared())) {
      db = server.newDatabase();
      db.execute("CREATE TABLE t (id INT, s TEXT); INSERT INTO t VALUES (1, '名称')");
      finish(ladle("import", "--table", "t", "--delete-target-dir").start(), 0);
      assertThat(finish(ladle("export", "--table", "t", "--export-dir", "t").start(), 0))
          .doesNotContain("INSERT");
      assertThat(db.rows("SELECT * FROM t")).containsExactly("1|名称", "1|名称");
    }
  }

  @Test
  void aSignalLeavesNothingAndTheProcessListShowsNoPassword() throws Exception {
    Process running =
        ladle("import", "--password", db.password(), "--table", "t", "--where", "SLEEP(600) = 0")
            .start();
    while (db.rows(
            "SELECT 1 FROM performance_schema.processlist WHERE state = 'User sleep' AND db = DATABASE()")
        .isEmpty()) {
      assertThat(running.isAlive()).isTrue();
      Thread.sleep(50);
    }
    assertThat(Machine.run(List.of("ps", "-eww", "-o", "args")))
        .contains("io.ladle.cli.Main")
        .doesNotContain(db.password());
    running.toHandle().destroy();
    assertThat(finish(running, 4)).contains("stopped");
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  void asksForThePasswordOnATerminalWithoutEchoingIt() throws Exception {
    ProcessBuilder prompting =
        inScript(ladle("list-tables", "-P"), "exec script -qec \"$*\" /dev/null");
    prompting.environment().remove("LADLE_PASSWORD");
    Process running = prompting.start();
    assertThat(running.getInputStream().readNBytes(16))
        .asString(UTF_8)
        .isEqualTo("Enter password: ");
    running.getOutputStream().write((db.password() + "\n").getBytes(UTF_8));
    running.getOutputStream().flush();
    assertThat(finish(running, 0)).contains("twin").doesNotContain(db.password());
  }

  @ParameterizedTest
  @ValueSource(strings = {"--as-avrodatafile", "--as-sequencefile"})
  void rowFormatsWorkFromTheShadedJar(String format) throws Exception {
    finish(ladle("import", "--table", "t", format, "--compression-codec", "zstd").start(), 0);
    finish(ladle("export", "--table", "twin", "--export-dir", "t").start(), 0);
    assertThat(db.rows("SELECT * FROM twin")).containsExactly("1|名称", "2|b");
  }

  @Test
  void takesTheClassPathOfAnInstalledHadoop() throws Exception {
    Path site = Files.createDirectories(scratch.resolve("hadoop/etc"));
    Files.writeString(
        site.resolve("core-site.xml"),
        "<configuration><property><name>fs.defaultFS</name><value>site://cluster</value></property></configuration>");
    Path hadoop = Files.createDirectories(scratch.resolve("hadoop/bin")).resolve("hadoop");
    Files.writeString(hadoop, "#!/bin/sh\necho '" + site + ":" + home + "/hadoop/*'\n")
        .toFile()
        .setExecutable(true);
    ProcessBuilder command = ladle("import", "--table", "t");
    command.environment().put("HADOOP_HOME", scratch + "/hadoop");
    assertThat(finish(command.start(), 4)).contains("No FileSystem for scheme \"site\"");
  }

  @Test
  void aDriverGivenWithLibjarsWorksOnThePlainPath() throws Exception {
    Path driver = home.resolve("sharelib/mysql-connector-j.jar");
    Path moved = Files.move(driver, scratch.resolve("driver.jar"));
    try {
      assertThat(finish(ladle("import", "--table", "t").start(), 2))
          .contains("No JDBC driver", "-libjars");
      finish(ladle("import", "-libjars", "driver.jar", "--table", "t").start(), 0);
      finish(
          ladle("export", "-libjars", "driver.jar", "--table", "twin", "--export-dir", "t").start(),
          0);
    } finally {
      Files.move(moved, driver);
    }
    assertThat(db.rows("SELECT * FROM twin")).containsExactly("1|名称", "2|b");
  }

  @Test
  void anUnclosedQuoteInALargeFileFailsInASmallHeap() throws Exception {
    Files.writeString(scratch.resolve("in"), "1,a\n2,\"open\n");
    try (var file = new RandomAccessFile(scratch.resolve("in").toFile(), "rw")) {
      file.setLength(10L << 30);
    }
    ProcessBuilder command = ladle("export", "--table", "twin", "--export-dir", "in");
    command.environment().put("LADLE_OPTS", classArchive + " -Xmx128m");
    assertThat(finish(command.start(), 3)).contains("Line 2", "quote is not closed");
    assertThat(db.rows("SELECT * FROM twin")).isEmpty();
  }

  private String finishInHeap(String heap, String tool, String flags) throws Exception {
    ProcessBuilder command = ladle(tool, flags.split(" "));
    command.environment().put("LADLE_OPTS", classArchive + " -Xmx" + heap);
    return finish(command.start(), 0);
  }

  @Test
  void orcCarriesACellOf100MegabytesInAHeapOfOneGigabyte() throws Exception {
    db.execute("SET GLOBAL local_infile = ON");
    try {
      db.execute(
          """
          DROP TABLE t, twin;
          CREATE TABLE t (id INT PRIMARY KEY, s LONGTEXT, day DATE); CREATE TABLE twin LIKE t;
          INSERT INTO t VALUES (1, '名称', '1000-01-01'), (3, '', NULL),
            (2, REPEAT(TO_BASE64(CONCAT(RANDOM_BYTES(1000), RANDOM_BYTES(1000))), 37100), NULL)
          """);
      finishInHeap("1g", "import", "--table t --as-orcfile");
      finishInHeap("1g", "export", "--table twin --export-dir t");
      assertThat(
              db.rows(
                  "SELECT LENGTH(a.s) >= 1e8 FROM t a JOIN twin b ON a.id = b.id"
                      + " AND BINARY a.s = BINARY b.s AND a.day <=> b.day ORDER BY a.id"))
          .containsExactly("0", "1", "0");
    } finally {
      db.execute("SET GLOBAL local_infile = DEFAULT");
    }
  }

  @Test
  void fourOrcWritersShareAHeapThatIsSmallerThanTheirRows() throws Exception {
    db.execute(
        """
        SET cte_max_recursion_depth = 60000; TRUNCATE t;
        INSERT INTO t WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM s WHERE n < 60000)
        SELECT n, n FROM s;
        CREATE VIEW wide AS SELECT id, RPAD(s, 5000, 'x') s FROM t
        """);
    assertThat(
            finishInHeap(
                "256m",
                "import",
                // Readers of a MySQL view cannot share a snapshot, so one would read it all.
                "--table wide --split-by id -m 4 --snapshot none --as-orcfile"
                    + " --compression-codec none"))
        .contains("Retrieved 60000 records.");
    // Chunks go to whichever writer is free, so only the sum of the four is known.
    long bytes = 0;
    for (int writer = 0; writer < 4; writer++) {
      bytes += Files.size(scratch.resolve("wide/part-m-0000" + writer + ".orc"));
    }
    assertThat(bytes).isGreaterThan(60_000L * 5000);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"sharelib/ladle.jar", "sharelib/ladle-hive-jdbc.jar", "oozie/ladle-action.jar"})
  void whatReachesAClusterIsJava8AndInLadlesPackages(String name) throws Exception {
    try (JarFile jar = new JarFile(home.resolve(name).toFile())) {
      var classes = jar.stream().filter(entry -> entry.getName().endsWith(".class")).toList();
      assertThat(classes).isNotEmpty();
      for (var entry : classes) {
        assertThat(entry.getName()).startsWith("io/ladle/");
        assertThat(jar.getInputStream(entry).readNBytes(8)[7])
            .as(entry.getName())
            .isLessThanOrEqualTo((byte) 52);
      }
    }
  }

  @Test
  void hasTheExamplesAndTheLicencesOfWhatItBundles() throws Exception {
    assertThat(home.resolve("workflow-examples/round-trip/workflow.xml")).exists();
    assertThat(home.resolve("coordinator-examples/hourly-load/coordinator.xml")).exists();
    assertThat(home.resolve("LICENSE")).content().contains("Apache License");
    assertThat(home.resolve("NOTICE")).content().contains("Universal FOSS Exception", "LGPL");
    String index = licences("THIRD-PARTY*.txt");
    for (String folder : List.of("sharelib", "hadoop")) {
      for (String jar :
          home.resolve(folder).toFile().list((parent, name) -> !name.startsWith("ladle"))) {
        assertThat(index).contains(":" + jar.replace(".jar", ":"));
      }
    }
    assertThat(index)
        .contains(":parquet-hadoop:", ":hive-jdbc:", ":zookeeper:")
        .doesNotContain("junit");
    assertThat(licences("mysql-connector-j-*/LICENSE")).contains("The Universal FOSS Exception");
    assertThat(licences("mariadb-java-client/LICENSE"))
        .contains("GNU LESSER GENERAL PUBLIC LICENSE", "Version 2.1");
    assertThat(licences("postgresql-*/META-INF/LICENSE"))
        .contains("PostgreSQL Global Development Group");
    assertThat(licences("slf4j/**")).contains("QOS.ch");
    assertThat(licences("hadoop-client-runtime-*/**"))
        .contains("Apache Hadoop", "Google Inc", "Neither the name of the Eclipse Foundation");
    assertThat(licences("{avro,hive-jdbc}-*/META-INF/NOTICE")).contains("Avro", "Hive JDBC");
    assertThat(home.resolve("licenses/sources"))
        .isDirectoryContaining("glob:**/mysql-connector-j-*-sources.jar")
        .isDirectoryContaining("glob:**/mariadb-java-client-*-sources.jar");
  }

  /** Returns the text of the files in licenses/ that match. */
  private static String licences(String glob) throws Exception {
    var matcher = home.getFileSystem().getPathMatcher("glob:**/licenses/" + glob);
    StringBuilder text = new StringBuilder();
    try (var files = Files.walk(home)) {
      for (Path file : files.filter(Files::isRegularFile).filter(matcher::matches).toList()) {
        text.append(new String(Files.readAllBytes(file), UTF_8));
      }
    }
    return text.toString();
  }
}
