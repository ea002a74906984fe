package io.ladle.engine.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.testkit.MariaDbServer;
import io.ladle.testkit.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MariaDbContractTest extends MySqlContractTest {
  @Override
  TestDatabase newDatabase() throws Exception {
    return MariaDbServer.shared().newDatabase();
  }

  @Override
  Stream<TypeCase> types() {
    String uuid = "123e4567-e89b-12d3-a456-426614174000";
    return Stream.concat(
        super.types(),
        Stream.of(
            type("UUID", "'" + uuid + "'", uuid),
            type("INET6", "'::'", "::", "'2001:db8::ff00:42:8329'", "2001:db8::ff00:42:8329"),
            type("JSON", "'[ 1.0 ]'", "[ 1.0 ]")));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void usesLoadDataOnlyWhereTheServerAllowsIt(boolean allowed) throws Exception {
    allowLoadData(allowed);
    db.execute("CREATE TABLE t (u UUID, j JSON)");
    assertThat(notesOf(exporting("t", "null,1\n"))).hasSize(allowed ? 0 : 1);
    for (String record : List.of("no uuid,1\n", "null,{\n")) {
      assertThat(refusal(exporting("t", record))).hasMessageContaining("line 1 of");
    }
    assertThat(db.rows("SELECT * FROM t")).containsExactly("<null>|1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "UUID        | CONCAT(LEFT(MD5(seq), 12), '4abc8', RIGHT(MD5(seq), 15))",
        "DATETIME(3) | '2021-03-14 01:30' + INTERVAL seq * 101000 MICROSECOND"
      })
  void aKeyCoversEveryRowOnce(String type, String value) throws Exception {
    db.execute("CREATE TABLE t (id INT, k %s PRIMARY KEY)".formatted(type));
    db.execute(
        "INSERT INTO t SELECT seq, %s FROM seq_1_to_60000; ANALYZE TABLE t".formatted(value));
    assertThat(run(importing("t").columns(List.of("id"))).files()).isEqualTo(4);
    assertEveryIdOnce(60_000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"show columns", "load data", "commit"})
  void aServerThatNamesALocalFileDoesNotGetIt(String query) throws Exception {
    allowLoadData(true);
    db.execute("CREATE TABLE t (id INT)");
    Path local = Files.writeString(scratch.resolve("private"), "not for the server");
    try (MySqlRelay relay = new MySqlRelay(db)) {
      db = relay.database();
      relay.answerWithFileRequest(query, local);
      refusal(exporting("t", "1\n"));
      assertThat(relay.askedForFile()).isTrue();
      assertThat(relay.sentByClient()).doesNotContain("not for the server");
    }
  }
}
