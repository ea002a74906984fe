package io.ladle.sandbox.faults;

import io.ladle.testkit.MySqlServer;
import io.ladle.testkit.PostgresServer;
import io.ladle.testkit.PrivateServer;
import io.ladle.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A server of the suite's own, since it is restarted, and all that differs between the two. */
abstract class Database implements AutoCloseable {
  private static final String FIRST = "faults";

  private final PrivateServer server;
  private final Queue<String> free = new ConcurrentLinkedQueue<>(List.of(FIRST));
  private final AtomicInteger made = new AtomicInteger();

  private Database(PrivateServer server) throws SQLException {
    this.server = server;
    server.newDatabase(FIRST).close();
  }

  PrivateServer server() {
    return server;
  }

  /** Names a database that no other trial uses, whose open transactions would delay a window. */
  String borrow() throws SQLException {
    String name = free.poll();
    if (name == null) {
      name = FIRST + made.incrementAndGet();
      server.newDatabase(name).close();
    }
    return name;
  }

  void giveBack(String name) {
    free.add(name);
  }

  /** Returns MySQL and PostgreSQL. Both keep their commits when the process is killed. */
  static List<Database> startBoth() throws Exception {
    CompletableFuture<Database> postgres = Threads.start(Postgres::new);
    return List.of(new MySql(), postgres.join());
  }

  /** Returns a connection with all rights. */
  TestDatabase connect(String name) throws SQLException {
    return server.database(name);
  }

  /** Returns Ladle's URL, with no TLS, since the relay must see a commit. */
  abstract String url(int port, String name);

  /** Returns the type of a column that holds an instant. */
  abstract String instant();

  /** Returns a FROM item whose column {@code n} runs from 1 to a number below 100,000. */
  abstract String numbers(int last);

  /** Makes the server estimate this many rows, as it may after a large delete. */
  abstract void setEstimate(TestDatabase session, String table, int rows) throws SQLException;

  /** Returns the statements that keep writers from a table until the session ends. */
  abstract String locking(String table);

  /** Has the server end the session that comes from this port. */
  abstract void killSession(int port) throws SQLException;

  /** Makes the server time a session's waits for locks. */
  abstract void timeWaits(TestDatabase session) throws SQLException;

  /** Returns in milliseconds the longest wait of the statement that a session has just run. */
  abstract double longestWait(TestDatabase session, Statement statement) throws SQLException;

  @Override
  public void close() {
    server.close();
  }

  private static final class MySql extends Database {
    MySql() throws Exception {
      super(
          MySqlServer.start(
              "--innodb-flush-log-at-trx-commit=2",
              "--innodb-flush-method=nosync",
              "--innodb-file-per-table=OFF",
              "--innodb-doublewrite=OFF",
              "--innodb-stats-auto-recalc=OFF",
              "--performance-schema-instrument=stage/sql/Waiting for%=ON",
              "--performance-schema-consumer-events-stages-current=ON"));
    }

    @Override
    String url(int port, String name) {
      return "jdbc:mysql://127.0.0.1:%d/%s?sslMode=DISABLED&allowPublicKeyRetrieval=true"
          .formatted(port, name);
    }

    @Override
    String instant() {
      return "TIMESTAMP(6)";
    }

    @Override
    String locking(String table) {
      return "LOCK TABLES " + table + " READ";
    }

    @Override
    String numbers(int last) {
      String digits =
          "(WITH RECURSIVE d(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM d WHERE n < %d) SELECT n FROM d)";
      return "(SELECT a.n * 100 + b.n + 1 n FROM %s a, %s b HAVING n <= %d) numbers"
          .formatted(digits.formatted(last / 100), digits.formatted(99), last);
    }

    @Override
    void setEstimate(TestDatabase session, String table, int rows) throws SQLException {
      session.execute(
          "UPDATE mysql.innodb_table_stats SET n_rows = %d WHERE table_name = '%2$s'; FLUSH TABLE %2$s"
              .formatted(rows, table));
    }

    @Override
    void killSession(int port) throws SQLException {
      try (TestDatabase admin = connect(FIRST)) {
        for (String id :
            admin.rows(
                "SELECT id FROM performance_schema.processlist WHERE host LIKE '%:" + port + "'")) {
          admin.execute("KILL " + id);
        }
      }
    }

    @Override
    void timeWaits(TestDatabase session) {}

    /** Waits for tables are stages of a statement, and waits for rows are its lock time. */
    @Override
    double longestWait(TestDatabase session, Statement statement) throws SQLException {
      String picoseconds =
          """
          SELECT GREATEST(
            (SELECT MAX(lock_time) FROM performance_schema.events_statements_history
             WHERE thread_id = PS_CURRENT_THREAD_ID()),
            (SELECT MAX(max_timer_wait)
             FROM performance_schema.events_stages_summary_by_thread_by_event_name
             WHERE thread_id = PS_CURRENT_THREAD_ID()
               AND event_name REGEXP 'Waiting for .*(lock|flush)$'))
          """;
      return Double.parseDouble(session.rows(picoseconds).get(0)) / 1e9;
    }

    @Override
    public String toString() {
      return "MySQL";
    }
  }

  private static final class Postgres extends Database {
    private static final Pattern WAITED = Pattern.compile("acquired .* after ([\\d.]+) ms");

    Postgres() throws Exception {
      super(
          PostgresServer.start(
              "--hba-file=" + plainLogins(),
              "--fsync=off",
              "--wal-level=minimal",
              "--max-wal-senders=0",
              "--autovacuum=off"));
    }

    /** With SCRAM, the driver's hashing would take a quarter of the suite's time. */
    private static Path plainLogins() throws IOException {
      Path file = Files.createTempFile("faults", ".conf");
      file.toFile().deleteOnExit();
      Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
      return Files.writeString(file, "host all all 127.0.0.1/32 password\n");
    }

    @Override
    String url(int port, String name) {
      return "jdbc:postgresql://127.0.0.1:%d/%s?sslmode=disable".formatted(port, name);
    }

    @Override
    String instant() {
      return "TIMESTAMPTZ";
    }

    @Override
    String locking(String table) {
      return "BEGIN; LOCK TABLE " + table + " IN SHARE MODE";
    }

    @Override
    String numbers(int last) {
      return "generate_series(1, " + last + ") n";
    }

    @Override
    void setEstimate(TestDatabase session, String table, int rows) throws SQLException {
      session.execute(
          "ANALYZE %2$s; RESET ROLE; UPDATE pg_class SET reltuples = %1$d WHERE relname = '%2$s'; SET ROLE %3$s"
              .formatted(rows, table, PrivateServer.USER));
    }

    @Override
    void killSession(int port) throws SQLException {
      try (TestDatabase admin = connect(FIRST)) {
        admin.execute(
            "RESET ROLE; SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE client_port = "
                + port);
      }
    }

    @Override
    void timeWaits(TestDatabase session) throws SQLException {
      session.execute(
          "RESET ROLE; SET log_lock_waits = on; SET deadlock_timeout = 1;"
              + " SET client_min_messages = log; SET ROLE "
              + PrivateServer.USER);
    }

    @Override
    double longestWait(TestDatabase session, Statement statement) throws SQLException {
      double longest = 0;
      for (SQLWarning line = statement.getWarnings(); line != null; line = line.getNextWarning()) {
        Matcher waited = WAITED.matcher(line.getMessage());
        longest = waited.find() ? Math.max(longest, Double.parseDouble(waited.group(1))) : longest;
      }
      return longest;
    }

    @Override
    public String toString() {
      return "PostgreSQL";
    }
  }
}
