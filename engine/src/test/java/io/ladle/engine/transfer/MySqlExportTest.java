package io.ladle.engine.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.engine.LadleException;
import io.ladle.engine.Report;
import io.ladle.engine.plan.TextFormat;
import io.ladle.testkit.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MySqlExportTest extends TransferFixture {
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void usesLoadDataOnlyWhereTheServerAllowsIt(boolean allowed) throws Exception {
    allowLoadData(allowed);
    db.execute("CREATE TABLE t (id INT PRIMARY KEY, s TEXT); CREATE TABLE twin LIKE t");
    fill("t", 100_000, "n, CONCAT(MD5(n), ',\\n\"')");
    run(importing("t"));
    long inserts = statementCount("Com_insert");

    Report report = run(exporting("twin"));

    assertThat(report.rows()).isEqualTo(100_000);
    assertThat(db.rows("SELECT COUNT(*) FROM t JOIN twin USING (id, s)")).containsExactly("100000");
    assertThat(statementCount("Com_insert") - inserts)
        .isBetween(allowed ? 0L : 1L, allowed ? 0L : 100L);
    assertThat(progress.notes()).hasSize(allowed ? 0 : 1);
  }

  private long statementCount(String name) throws SQLException {
    return Long.parseLong(db.rows("SHOW GLOBAL STATUS LIKE '" + name + "'").get(0).split("\\|")[1]);
  }

  /** MySQL would store each of these as something else, with a warning at most. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "v VARCHAR(5) CHARACTER SET utf8mb3                     | 👑",
        "v VARCHAR(2)                                           | ~ab  ~",
        "v ENUM('x')                                            | y",
        "v ENUM('small', '7')                                   | 1",
        "v SET('a', 'b', 'c')                                   | 5",
        "v JSON                                                 | {",
        "v INT CHECK (v > 0)                                    | -1",
        "v INT UNSIGNED                                         | -1",
        "v INT, FOREIGN KEY (v) REFERENCES parent (id)          | 5",
        "v BIT(2)                                               | 4",
        "v BIT(64)                                              | -1",
        "v YEAR                                                 | 24",
        "v FLOAT                                                | 16777217",
        "v DOUBLE                                               | NaN",
        "v DOUBLE(5,0)                                          | 1.5",
        "v DOUBLE(5,2)                                          | 1.005",
        "v DATE                                                 | 01/02/03",
        "v DATE                                                 | 2020-01-01 10:00:00",
        "v TIME(2)                                              | 10:00:00.125",
        "v TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP         | null",
        "v TIMESTAMP                                            | 2040-01-01 00:00:00",
      })
  void aValueThatWouldBeAlteredIsRefused(String columns, String value) throws Exception {
    db.execute("CREATE TABLE parent (id INT PRIMARY KEY); CREATE TABLE t (" + columns + ")");
    for (boolean allowed : new boolean[] {true, false}) {
      allowLoadData(allowed);
      LadleException failure = refusal(exporting("t", value + "\n").columns(List.of("v")));
      assertThat(failure.kind()).isEqualTo(LadleException.Kind.DATA);
      assertThat(failure).hasMessageContaining("line 1 of");
      assertThat(db.rows("SELECT * FROM t")).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theServersModeChangesNoValue(boolean allowed) throws Exception {
    allowLoadData(allowed);
    db.execute("CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, s TEXT)");
    db = db.at(db.url() + "?sessionVariables=sql_mode='NO_BACKSLASH_ESCAPES,ANSI_QUOTES'");
    run(exporting("t", "0,\\'); DROP TABLE t; --\nnull,a\\tb\n"));
    assertThat(db.rows("SELECT * FROM t ORDER BY id"))
        .containsExactly("0|\\'); DROP TABLE t; --", "1|a\\tb");
  }

  @Test
  void aMandatoryColumnThatTheFilesLackIsNotMadeUp() throws Exception {
    allowLoadData(true);
    db.execute("CREATE TABLE t (v INT, unfilled INT NOT NULL)");
    assertThat(refusal(exporting("t", "5\n").columns(List.of("v"))))
        .hasMessageContaining("unfilled");
    assertThat(db.rows("SELECT * FROM t")).isEmpty();
  }

  @Test
  void anAccountWithOnlySelectAndInsertCanExport() throws Exception {
    allowLoadData(true);
    db.execute(
        "CREATE TABLE t (id INT); CREATE USER narrow IDENTIFIED BY 'x'; GRANT SELECT, INSERT ON t TO narrow");
    db = new TestDatabase(db.url(), "narrow", "x", db.connection());
    assertThat(notesOf(exporting("t", "1\n2\n"))).isEmpty();
    assertThat(db.rows("SELECT * FROM t")).containsExactly("1", "2");
  }

  @Test
  void aConnectionLostBeforeTheCommitLeavesNoRow() throws Exception {
    allowLoadData(false);
    db.execute("CREATE TABLE t (id INT)");
    try (MySqlRelay relay = new MySqlRelay(db)) {
      db = relay.database();
      relay.cutAfterQuery("insert");
      assertThat(refusal(exporting("t", "1\n")).kind()).isEqualTo(LadleException.Kind.RETRYABLE);
    }
    assertThat(db.rows("SELECT * FROM t")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"auto_increment_increment", "show columns", "load data", "show count", "commit"})
  void aServerThatNamesALocalFileDoesNotGetIt(String query) throws Exception {
    allowLoadData(true);
    db.execute("CREATE TABLE t (id INT)");
    Path local = Files.writeString(scratch.resolve("private"), "not for the server");
    try (MySqlRelay relay = new MySqlRelay(db)) {
      db = relay.database().at(relay.database().url() + "&allowLoadLocalInfile=true");
      relay.answerWithFileRequest(query, local);
      refusal(exporting("t", "1\n"));
      assertThat(relay.askedForFile()).isTrue();
      assertThat(relay.sentByClient()).doesNotContain("not for the server");
    }
  }

  @Test
  void readsSubdirectoriesAndGlobsButNoHiddenFiles() throws Exception {
    db.execute("CREATE TABLE t (id INT)");
    for (String file : List.of("day=1/a", "day=2/b", "_temporary/c", "day=2/.d", "_SUCCESS")) {
      Files.createDirectories(out.resolve(file).getParent());
      Files.writeString(out.resolve(file), "1\n");
    }
    assertThat(run(exporting("t")).rows()).isEqualTo(2);
    assertThat(run(exporting("t").source(out + "/*")).rows()).isEqualTo(2);
    assertThat(run(exporting("t").source(out + "/*/*")).rows()).isEqualTo(2);
    assertThat(run(exporting("t").source(out + "/_temporary/*")).rows()).isEqualTo(1);
    assertThat(run(exporting("t").source(out + "/day=1/a")).rows()).isEqualTo(1);
    assertThat(refusal(exporting("t").source(out + "/day=3"))).hasMessageContaining("day=3");
  }

  @Test
  void aHeaderChoosesTheColumnsOfEachFile() throws Exception {
    db.execute("CREATE TABLE t (id INT, name TEXT, kept INT DEFAULT 9)");
    TextFormat headed = TextFormat.csv().header(TextFormat.Header.PRESENT).build();
    exporting("t", "NAME,Id\nann,1\n");
    Files.writeString(out.resolve("second"), "\"id\",name\n2,bo\n");
    run(exporting("t").text(headed));
    assertThat(db.rows("SELECT * FROM t")).containsExactly("1|ann|9", "2|bo|9");

    Files.writeString(out.resolve("third"), "id,name,kept\n3,cy,1\n");
    assertThat(refusal(exporting("t").text(headed))).hasMessageContainingAll("third", "kept");
  }

  @Test
  void aNumberThatIsAMemberIsStored() throws Exception {
    db.execute("CREATE TABLE t (v ENUM('7', '1'))");
    run(exporting("t", "1\n7\n"));
    assertThat(db.rows("SELECT * FROM t")).containsExactly("1", "7");
  }

  @Test
  void aReadOnlyServerIsNoFaultOfARow() throws Exception {
    db.execute("CREATE TABLE t (id INT); SET GLOBAL read_only = ON");
    try {
      assertThat(refusal(exporting("t", "1\n")).kind()).isEqualTo(LadleException.Kind.RETRYABLE);
    } finally {
      db.execute("SET GLOBAL read_only = OFF");
    }
  }
}
