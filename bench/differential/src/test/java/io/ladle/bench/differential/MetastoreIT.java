package io.ladle.bench.differential;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.bench.sqoop.SqoopLauncher;
import io.ladle.bench.sqoop.SqoopSession;
import io.ladle.bench.sqoop.SqoopSession.Outcome;
import io.ladle.testkit.MySqlServer;
import io.ladle.testkit.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.hsqldb.Server;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code bin/sqoop-job} takes over from metastores that real Sqoop 1.4.7 wrote. */
class MetastoreIT {
  private static TestDatabase db;
  private static SqoopSession sqoop;
  private static Path sqoopScratch;
  private static int classes;

  @TempDir Path home;

  @BeforeAll
  static void start(@TempDir Path scratch) throws Exception {
    db = MySqlServer.shared().newDatabase();
    sqoopScratch = scratch;
    sqoop = new SqoopSession(new SqoopLauncher(Tools.CHECKOUT, Tools.JVM_OPTIONS), scratch);
  }

  @AfterAll
  static void stop() throws Exception {
    sqoop.close();
    db.close();
  }

  private static String fileStore(Path stem) {
    return "jdbc:hsqldb:file:" + stem + ";shutdown=true";
  }

  private static void sqoopJob(String metastore, List<String> generic, List<String> words)
      throws IOException {
    Tools.assertSuccess(
        sqoop.run(
            Tools.words(List.of("job"), generic, List.of("--meta-connect", metastore), words)));
  }

  /** Saves an import of a new table, whose rows have the ids 1 and 2, into a folder of its name. */
  private void createImport(String metastore, String job, String table, String... flags)
      throws Exception {
    db.execute(
        "CREATE TABLE %1$s (id INT PRIMARY KEY, note TEXT, ok TINYINT(1)); INSERT INTO %1$s VALUES (1, 'a', 1), (2, NULL, 0)"
            .formatted(table));
    sqoopJob(
        metastore,
        List.of(
            "-Dsqoop.metastore.client.record.password=true",
            "-Dmapreduce.jobtracker.address=local",
            "-Dmapreduce.client.progressmonitor.pollinterval=50",
            "-Dhadoop.tmp.dir=" + sqoopScratch,
            "-Dmapreduce.jobtracker.staging.root.dir=" + sqoopScratch.resolve("staging")),
        Tools.words(
            List.of(
                "--create",
                job,
                "--",
                "import",
                "-m",
                "1",
                "--table",
                table,
                "--columns",
                "id,note,ok"),
            Tools.login(db),
            List.of(
                "--target-dir", home.resolve(table).toString(), "--class-name", "Job" + classes++),
            List.of("--bindir", sqoopScratch.resolve("generated").toString()),
            List.of("--incremental", "append", "--check-column", "id"),
            List.of(flags)));
  }

  private static void sqoopRuns(String metastore, String job) throws IOException {
    sqoopJob(metastore, List.of(), List.of("--exec", job));
  }

  private Outcome ladle(String... words) throws Exception {
    return new LadleCommand("bin/sqoop-job", db, home)
        .run(List.of(words), Map.of("LADLE_PASSWORD", db.password()));
  }

  private Outcome ladleSucceeds(String... words) throws Exception {
    return Tools.assertSuccess(ladle(words));
  }

  private static Map<Path, String> files(Path folder) throws IOException {
    Map<Path, String> texts = new TreeMap<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        texts.put(file, Files.readString(file, ISO_8859_1));
      }
    }
    return texts;
  }

  private List<String> lines(String table) throws IOException {
    List<String> lines = new ArrayList<>();
    for (Path file : files(home.resolve(table)).keySet()) {
      if (file.getFileName().toString().startsWith("part-")) {
        lines.addAll(Files.readAllLines(file));
      }
    }
    return lines;
  }

  @Test
  void aJobInTheHomeDirectoryGoesOnWhereSqoopStoppedAndInItsBytes() throws Exception {
    String store = fileStore(home.resolve(".sqoop/metastore.db"));
    createImport(
        store,
        "it's",
        "one",
        "--fields-terminated-by",
        "\\t",
        "--enclosed-by",
        "\"",
        "--null-string",
        "\\\\N",
        "--map-column-java",
        "id=Long",
        "--where",
        "(note IS NULL OR note NOT IN ('é', 'x\\\\u0041',\n''''))");
    sqoopRuns(store, "it's");
    Map<Path, String> sqoops = files(home.resolve(".sqoop"));
    db.execute(
        "INSERT INTO one VALUES (3, NULL, 1), (4, 'é', 1), (5, 'x\\\\u0041', 1), (6, '''', 1), (7, 'xA', 0)");

    assertThat(ladleSucceeds("--show", "it's").out()).contains("\nincremental.last.value = 2\n");
    assertThat(home.resolve("state")).doesNotExist();
    assertThat(ladleSucceeds("--exec", "it's").err())
        .contains("Took over the job it's", "Retrieved 2 records.");
    assertThat(ladleSucceeds("--exec", "it's").err())
        .contains("Retrieved 0 records.")
        .doesNotContain("Took over");

    assertThat(lines("one"))
        .containsExactly(
            "\"1\"\t\"a\"\t\"true\"",
            "\"2\"\t\"\\N\"\t\"false\"",
            "\"3\"\t\"\\N\"\t\"true\"",
            "\"7\"\t\"xA\"\t\"false\"");
    assertThat(sqoops.toString()).contains(db.password());
    assertThat(files(home.resolve("state")).toString()).doesNotContain(db.password());

    ladleSucceeds("--delete", "it's");
    assertThat(ladle("--exec", "it's").err()).contains("was deleted");
    assertThat(ladleSucceeds("--import-from", home + "/.sqoop").out()).contains("stays so");
    assertThat(files(home.resolve(".sqoop"))).isEqualTo(sqoops);
  }

  @Test
  void everyJobIsTakenOverThatCanBeAndAMergeNeedsItsBase() throws Exception {
    Path stem = home.resolve("store/jobs");
    String store = fileStore(stem);
    createImport(store, "merging", "two", "--last-value", "1", "--merge-key", "id");
    createImport(
        store, "hbase", "three", "--last-value", "9", "--hbase-table", "h", "--column-family", "f");
    db.execute("CREATE TABLE back (id INT PRIMARY KEY, note TEXT)");
    Path input = Files.writeString(home.resolve("input"), "1|a,b\n2|NIL\n");
    sqoopJob(
        store,
        List.of(),
        Tools.words(
            List.of(
                "--create",
                "back",
                "--",
                "export",
                "--table",
                "back",
                "--export-dir",
                input.toString()),
            List.of(
                "--input-fields-terminated-by",
                "|",
                "--input-null-string",
                "NIL",
                "--update-key",
                "id",
                "--update-mode",
                "allowinsert"),
            Tools.login(db)));

    Outcome taken = ladle("--import-from", stem + ".script");

    assertThat(taken.status()).as(taken.err()).isEqualTo(6);
    assertThat(taken.out()).contains("Took over the job back", "Took over the job merging");
    assertThat(taken.err()).contains("Sqoop's job hbase, whose last value is 9", "property hbase.");
    assertThat(ladleSucceeds("--list").out()).isEqualTo("Available jobs:\n  back\n  merging\n");
    ladleSucceeds("--exec", "back");
    assertThat(db.rows("SELECT id FROM back WHERE note = 'a,b' OR note IS NULL")).hasSize(2);
    assertThat(ladle("--exec", "merging").err()).contains("Put the old data back");
    assertThat(home.resolve("two")).doesNotExist();
  }

  @Test
  void aServersJobIsKeptApartFromItsNamesakeAndOutlivesTheServer() throws Exception {
    String other = fileStore(home.resolve("other"));
    createImport(other, "load", "four", "--last-value", "1");
    Path stem = home.resolve("server/shared");
    Server server = serve(stem);
    String url = "jdbc:hsqldb:hsql://127.0.0.1:" + server.getPort() + "/sqoop";
    String driver = Server.class.getProtectionDomain().getCodeSource().getLocation().getPath();
    try {
      createImport(url, "load", "five", "--last-value", "0");
      sqoopRuns(url, "load");
      db.execute("INSERT INTO five VALUES (3, 'c', 1)");
      try (Connection open = DriverManager.getConnection(url, "SA", "");
          Statement statement = open.createStatement()) {
        open.setAutoCommit(false);
        statement.execute(
            "UPDATE SQOOP_SESSIONS SET propval = '99' WHERE propname = 'incremental.last.value'");
        // Any commit flushes the log, with the open transaction in it.
        try (Connection second = DriverManager.getConnection(url, "SA", "");
            Statement flush = second.createStatement()) {
          flush.execute("SET WRITE_DELAY FALSE");
          flush.execute("INSERT INTO SQOOP_ROOT VALUES (1, 'flush', NULL)");
        }
        assertThat(Path.of(stem + ".log")).content().contains("'99'");
        assertThat(ladleSucceeds("--meta-connect", stem.toString(), "--show", "load").out())
            .contains("\nincremental.last.value = 2\n");
        open.rollback();
      }

      ladleSucceeds("--meta-connect", other, "--exec", "load");
      assertThat(ladle("--meta-connect", url, "--exec", "load").err())
          .contains("Its JDBC driver is missing");
      ladleSucceeds("-libjars", driver, "--meta-connect", url, "--exec", "load");
      assertThat(ladle("--meta-connect", stem.toString(), "--exec", "load").err())
          .contains("a second copy would repeat its rows");
    } finally {
      // Server.shutdown() can deadlock.
      try (Connection last = DriverManager.getConnection(url, "SA", "");
          Statement statement = last.createStatement()) {
        statement.execute("SHUTDOWN");
      }
    }

    db.execute("INSERT INTO five VALUES (4, 'd', 1)");
    ladleSucceeds("-Dsqoop.metastore.client.autoconnect.url=" + url, "--exec", "load");
    assertThat(lines("four")).containsExactly("2,null,false");
    assertThat(lines("five")).containsExactly("1,a,true", "2,null,false", "3,c,true", "4,d,true");
    Outcome unreachable = ladle("-libjars", driver, "--meta-connect", url, "--exec", "another");
    assertThat(unreachable.err()).contains("Cannot read Sqoop's metastore");
    assertThat(unreachable.status()).isNotZero();
  }

  /** Starts what {@code sqoop metastore} does, but on loopback alone. */
  private static Server serve(Path stem) throws Exception {
    Class.forName("org.hsqldb.jdbcDriver");
    Server server = new Server();
    server.setLogWriter(null);
    server.setDatabasePath(0, "file:" + stem);
    server.setDatabaseName(0, "sqoop");
    server.setAddress("127.0.0.1");
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      server.setPort(free.getLocalPort());
    }
    server.setNoSystemExit(true);
    server.start();
    return server;
  }
}
