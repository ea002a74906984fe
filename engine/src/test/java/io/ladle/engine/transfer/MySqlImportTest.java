package io.ladle.engine.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.engine.LadleException;
import io.ladle.engine.Remedy;
import io.ladle.engine.plan.Compression;
import io.ladle.engine.plan.ImportPlan;
import io.ladle.engine.plan.Login;
import io.ladle.engine.plan.OnLoss;
import io.ladle.engine.plan.TextFormat;
import io.ladle.testkit.TestDatabase;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MySqlImportTest extends TransferFixture {
  @Test
  void zeroDatesBecomeNullAndAreCounted() throws Exception {
    db.execute(
        """
        SET sql_mode = ''; CREATE TABLE t (d DATETIME);
        INSERT INTO t VALUES ('0000-00-00'), ('0000-00-00 12:00:00'), ('2021-00-15'), ('2021-10-10')
        """);
    run(importing("t").connections(1));
    assertThat(text()).isEqualTo("null\nnull\nnull\n2021-10-10 00:00:00.0\n");
    assertThat(progress.notes())
        .containsExactly("Column t.d, values with a zero month or day that became NULL: 3.");
  }

  @Test
  void timestampsAreInTheChosenZoneAndTheReportSaysIfTheServersDiffers() throws Exception {
    db.execute(
        "CREATE TABLE t (id INT PRIMARY KEY, a TIMESTAMP, b DATETIME); INSERT INTO t VALUES (1, '2020-06-01 12:00', '2020-06-01 12:00')");
    assertThat(notesOf(importing("t"))).isEmpty();
    Login tokyo = login().timeZone(Optional.of("+09:00")).build();
    run(importing("t").login(tokyo));
    assertThat(text()).isEqualTo("1,2020-06-01 21:00:00.0,2020-06-01 12:00:00.0\n");
    assertThat(progress.notes()).singleElement().asString().contains("+09:00", "+00:00");
  }

  @ParameterizedTest
  @ValueSource(ints = {0xff_ffff - 9, 0xff_ffff - 8, 0xff_ffff - 7, 40_000_000})
  void rowsAroundThePacketLimitArriveWhole(int length) throws Exception {
    db.execute("CREATE TABLE t (id INT PRIMARY KEY, a LONGTEXT, b TEXT)");
    db.execute(
        "INSERT INTO t VALUES (1, 'x', 'y'), (2, REPEAT('é', 1) , 'z'), (3, REPEAT('w', %d), 'z'), (4, '', NULL)"
            .formatted(length));
    run(importing("t"));
    assertThat(text().equals("1,x,y\n2,é,z\n3," + "w".repeat(length) + ",z\n4,,null\n")).isTrue();
  }

  @Test
  void anErrorInTheMiddleOfTheRowsFailsTheRunAndKeepsTheOldOutput() throws Exception {
    db.execute("CREATE TABLE t (id INT PRIMARY KEY)");
    fill("t", 100_000, "n");
    run(importing("t").where("id = 1"));
    String failsLate = "IF(id < 90000, 1, (SELECT 1 UNION ALL SELECT id)) = 1";
    assertThat(refusal(importing("t").where(failsLate))).hasMessageContaining("more than 1 row");
    assertThat(entries(out)).containsExactly("_SUCCESS", "part-m-00000");
    assertThat(text()).isEqualTo("1\n");
  }

  @Test
  void aLostConnectionFailsTheRunAndLeavesNoDirectory() throws Exception {
    db.execute("CREATE TABLE t (id INT PRIMARY KEY)");
    fill("t", 100_000, "n");
    try (MySqlRelay relay = new MySqlRelay(db)) {
      db = relay.database();
      relay.cutAfterBytes(300_000);
      out = scratch.resolve("new/parents/out");
      assertThat(refusal(importing("t").connections(1)).kind())
          .isEqualTo(LadleException.Kind.RETRYABLE);
    }
    assertThat(entries(scratch)).isEmpty();
  }

  @Test
  void theServersRowLimitCutsNothingOff() throws Exception {
    db.execute("CREATE TABLE t (id INT); INSERT INTO t VALUES (1), (2), (3)");
    db = db.at(db.url() + "?sessionVariables=sql_select_limit=1&maxRows=2");
    assertThat(run(importing("t")).rows()).isEqualTo(3);
  }

  @Test
  void aValueThatTheFormatCannotHoldNamesItsRowAndColumn() throws Exception {
    db.execute("CREATE TABLE t (note TEXT, id INT PRIMARY KEY)");
    fill("t", 200_000, "IF(n = 17, 'a,b', 'fine'), n");
    ImportPlan.Builder plan = importing("t").text(TextFormat.delimited().build());
    LadleException failure = refusal(plan);
    assertThat(failure).hasMessageContainingAll("Column note", "table t", "id is '17'", "'a,b'");
    assertThat(failure.remedy()).contains(Remedy.PROTECT_DELIMITERS);
    assertThat(entries(scratch)).isEmpty();

    assertThat(notesOf(plan.onLoss(OnLoss.ALLOW)))
        .singleElement()
        .asString()
        .contains("note", ": 1.");
    assertThat(text()).contains("\na,b,17\n");
  }

  @ParameterizedTest
  @CsvSource({
    "GZIP,.gz",
    "DEFLATE,.deflate",
    "BZIP2,.bz2",
    "SNAPPY,.snappy",
    "LZ4,.lz4",
    "ZSTD,.zst"
  })
  void compressedTextRoundTrips(Compression codec, String extension) throws Exception {
    db.execute("CREATE TABLE t (id INT PRIMARY KEY, s TEXT); CREATE TABLE twin LIKE t");
    fill("t", 20_000, "n, MD5(n)");
    run(importing("t").compression(codec));
    assertThat(entries(out)).containsExactly("_SUCCESS", "part-m-00000" + extension);
    run(exporting("twin"));
    assertThat(db.rows("SELECT COUNT(*) FROM t JOIN twin USING (id, s)")).containsExactly("20000");
  }

  @Test
  void anUnansweredStatementIsAnUnknownOutcome() throws Exception {
    try (MySqlRelay relay = new MySqlRelay(db)) {
      db = relay.database();
      relay.cutAfterQuery("create");
      assertThat(
              failureOf(() -> engine().evaluate(login().build(), "CREATE TABLE t (id INT)", null))
                  .kind())
          .isEqualTo(LadleException.Kind.UNKNOWN_OUTCOME);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "mysql://(.*)         | mysql:loadbalance://$1                             | moves between servers",
        "mysql://(.*)         | mysql://$1?connectionCollation=latin1_swedish_ci   | connectionCollation",
        "mysql://(.*):(.*)/   | mysql://(host=$1,port=$2,allowLoadLocalInfile=true)/ | allowLoadLocalInfile"
      })
  void aUrlThatWouldUndoTheSessionsSettingsIsRefused(
      String part, String replacement, String named) {
    db = db.at(db.url().replaceFirst(part, replacement));
    assertThat(refusal(importing("t"))).hasMessageContaining(named);
  }

  @Test
  void columnsThatTheAccountCannotSeeAreNotLeftOutUnasked() throws Exception {
    db.execute(
        "CREATE TABLE t (id INT, secret INT); CREATE USER partial IDENTIFIED BY 'x'; GRANT SELECT (id) ON t TO partial");
    db = new TestDatabase(db.url(), "partial", "x", db.connection());
    assertThat(refusal(importing("t"))).hasMessageContaining("denied");
    assertThat(run(importing("t").columns(List.of("id"))).rows()).isZero();
  }
}
