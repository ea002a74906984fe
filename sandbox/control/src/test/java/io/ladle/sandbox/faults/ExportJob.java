package io.ladle.sandbox.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.testkit.TestDatabase;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;

/** Two files into a table: inserted where no key would stop a repeat, or upserted. */
final class ExportJob implements Job {
  private static final int ROWS = 60;
  private static final Pattern RECORDED_ROWS = Pattern.compile("(?m)^  rows = (\\d+)");

  private final Trial trial;
  private final String table;
  private final boolean upserts;
  private final int rowsPerCommit;
  private final Batches batches = new Batches();
  private final Set<Row> before;
  private TestDatabase session;

  ExportJob(Trial trial) throws SQLException {
    this.trial = trial;
    table = trial.source.table + "_copy";
    upserts = trial.setup.job().has("UPSERT");
    rowsPerCommit = trial.setup.job().has("BATCHED") ? 25 : ROWS;
    before = trial.setup.isFirst() ? Set.of() : Set.copyOf(rows(upserts ? 980 : 0, 40, 0));
    session = trial.connect();
    session.execute(
        "CREATE TABLE %s (id INT%s, version INT)".formatted(table, upserts ? " PRIMARY KEY" : ""));
    if (!before.isEmpty()) {
      session.execute("INSERT INTO %s VALUES (%s)".formatted(table, joined(before, "), (")));
    }
  }

  @Override
  public List<String> command(Round round) throws IOException {
    String input = trial.folder.path("in/" + (round == Round.CLOSING ? Round.STRUCK : round));
    if (!batches.has(round)) {
      List<Row> rows = rows(1000 * round.ordinal(), ROWS, 1);
      for (int file = 0; file < 2; file++) {
        List<Row> part = rows.subList(file * ROWS / 2, (file + 1) * ROWS / 2);
        try (OutputStream out = trial.folder.system.create(new Path(input, "part-m-0000" + file))) {
          out.write((joined(part, "\n") + "\n").getBytes(UTF_8));
        }
      }
      batches.give(
          round,
          IntStream.iterate(0, first -> first < ROWS, first -> first + rowsPerCommit)
              .mapToObj(
                  first -> Set.copyOf(rows.subList(first, Math.min(ROWS, first + rowsPerCommit))))
              .toList());
    }
    List<String> words =
        new ArrayList<>(List.of("export", "--table", table, "--export-dir", input));
    if (upserts) {
      words.addAll(List.of("--update-key", "id", "--update-mode", "allowinsert"));
    }
    if (rowsPerCommit < ROWS) {
      words.addAll(List.of("--commit-every", Integer.toString(rowsPerCommit)));
    }
    return words;
  }

  @Override
  public void look() throws SQLException {
    batches.tally(before, read()).mustBeClean("the table");
  }

  @Override
  public void finished(Round round, Result result) throws SQLException {
    batches.expect(round);
    look();
  }

  @Override
  public boolean isOver(Round round) throws IOException, SQLException {
    return batches.showsIn(read(), round) && trial.folder.find("/state/runs/\\w+/\\d+").isEmpty();
  }

  @Override
  public boolean hasCommitted(String record) throws SQLException {
    String rows = RECORDED_ROWS.matcher(record).results().findFirst().orElseThrow().group(1);
    return batches.countIn(read(), Round.STRUCK) >= Long.parseLong(rows);
  }

  /** A command that cannot be repeated is given new files, as on the next day. */
  @Override
  public boolean needsClosing() {
    return trial.setup.job().addsAgain();
  }

  private List<Row> read() throws SQLException {
    trial.awaitServer();
    if (!session.connection().isValid(0)) {
      session.close();
      session = trial.connect();
    }
    return session.rows("SELECT id, version FROM " + table).stream().map(Row::parse).toList();
  }

  private static List<Row> rows(int first, int count, int version) {
    return IntStream.range(first, first + count).mapToObj(id -> new Row(id, version)).toList();
  }

  private static String joined(Collection<Row> rows, String separator) {
    return rows.stream().map(Row::toString).collect(Collectors.joining(separator));
  }

  @Override
  public void close() throws SQLException {
    read();
    try (TestDatabase last = session) {
      last.execute("DROP TABLE " + table);
    }
  }
}
