package io.ladle.sandbox.faults;

import io.ladle.testkit.TestDatabase;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A table, and a writer that never leaves it alone. What each transaction does follows from its
 * number, so the rows of any moment are known.
 */
final class Source implements AutoCloseable {
  private static final AtomicInteger TABLES = new AtomicInteger();
  private static final String NOTE = "'padding that gives a chunk some length'";
  private static final int PAUSE_MILLIS = 15;
  private static final int SMALL = 60;
  private static final int LARGE = 60_000;
  private static final int ESTIMATE = 75_000;
  private static final int WAIT_RESOLUTION_MILLIS = 10;

  final String table = "t" + TABLES.incrementAndGet();
  final int size;

  private final Database database;
  private final String name;
  private final boolean updates;
  private final CompletableFuture<?> writer;
  private TestDatabase session;
  private volatile boolean stopping;
  private volatile boolean mayLoseServer;
  private volatile int version;
  private volatile double longestWait;

  /** Each transaction inserts a row, and with {@code updates} it changes an older one too. */
  Source(Database database, String name, Setup.Size extent, boolean updates) throws SQLException {
    this.database = database;
    this.name = name;
    size = extent == Setup.Size.LARGE ? LARGE : SMALL;
    this.updates = updates;
    connect();
    session.execute(
        """
        CREATE TABLE %1$s (id INT PRIMARY KEY, version INT NOT NULL, changed %2$s NOT NULL, note VARCHAR(50));
        INSERT INTO %1$s SELECT n, 0, CURRENT_TIMESTAMP(6), %3$s FROM %4$s
        """
            .formatted(table, database.instant(), NOTE, database.numbers(size)));
    if (extent != Setup.Size.SMALL) {
      database.setEstimate(session, table, ESTIMATE);
    }
    writer = Threads.start(this::write);
  }

  private void connect() throws SQLException {
    session = database.connect(name);
    database.timeWaits(session);
  }

  /** Returns the last transaction that is known to be committed. */
  int version() {
    return version;
  }

  /** Allows for a commit that the writer has not yet heard of. */
  int latestPossibleVersion() {
    return writer.isDone() ? version : version + 1;
  }

  /** Whether the row was ever in the table. */
  boolean hasHad(Row row) {
    return row.version() == 0
        ? row.id() <= size
        : row.id() == size + row.version() || (updates && row.id() == updatedBy(row.version()));
  }

  /** Returns in milliseconds the longest that the writer has waited for a lock. */
  double longestWait() {
    return longestWait;
  }

  /** Waits until the source has changed, so that no window is empty. */
  void awaitChange() throws InterruptedException {
    for (int wanted = version + 2; version < wanted && !writer.isDone(); ) {
      Thread.sleep(5);
    }
  }

  Set<Row> rowsAt(int moment) {
    int[] versions = new int[size + moment + 1];
    for (int transaction = 1; transaction <= moment; transaction++) {
      versions[size + transaction] = transaction;
      if (updates) {
        versions[updatedBy(transaction)] = transaction;
      }
    }
    return IntStream.range(1, versions.length)
        .mapToObj(id -> new Row(id, versions[id]))
        .collect(Collectors.toCollection(HashSet::new));
  }

  private int updatedBy(int transaction) {
    return 1 + transaction * 7919 % (size + transaction - 1);
  }

  void expectRestart() {
    mayLoseServer = true;
  }

  private Void write() throws SQLException, InterruptedException {
    boolean lost = false;
    while (lost || !stopping) {
      try {
        if (lost) {
          session.close();
          connect();
          version = Integer.parseInt(session.rows("SELECT MAX(version) FROM " + table).get(0));
          lost = false;
        }
        commit(version + 1);
      } catch (SQLException e) {
        if (!mayLoseServer || !String.valueOf(e.getSQLState()).matches("(08|57).*")) {
          throw e;
        }
        lost = true;
      }
      Thread.sleep(lost ? 100 : PAUSE_MILLIS);
    }
    return null;
  }

  private void commit(int transaction) throws SQLException {
    String insert =
        "INSERT INTO %s VALUES (%d, %d, CURRENT_TIMESTAMP(6), %s);"
            .formatted(table, size + transaction, transaction, NOTE);
    String update =
        "UPDATE %s SET version = %d, changed = CURRENT_TIMESTAMP(6) WHERE id = %d;"
            .formatted(table, transaction, updatedBy(transaction));
    try (Statement statement = session.connection().createStatement()) {
      long start = System.nanoTime();
      statement.execute("BEGIN;" + insert + (updates ? update : "") + "COMMIT");
      version = transaction;
      // The clock also runs while a thread waits for a core, so it only says when to ask.
      if ((System.nanoTime() - start) / 1e6 > longestWait + WAIT_RESOLUTION_MILLIS) {
        longestWait = Math.max(longestWait, database.longestWait(session, statement));
      }
    }
  }

  void stopWriter() throws SQLException {
    stopping = true;
    writer.join();
    Tally.of(
            rowsAt(version),
            session.rows("SELECT id, version FROM " + table).stream().map(Row::parse).toList())
        .mustBeClean("the source itself");
  }

  @Override
  public void close() throws SQLException {
    stopping = true;
    Threads.await(writer, 60_000);
    try (TestDatabase last = session) {
      last.execute("DROP TABLE " + table);
    }
  }
}
