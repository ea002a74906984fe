package io.ladle.engine.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.testkit.MariaDbServer;
import io.ladle.testkit.MySqlServer;
import io.ladle.testkit.PostgresServer;
import io.ladle.testkit.PrivateServer;
import io.ladle.testkit.TestDatabase;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A cell of 100 MB goes to text and back in the 1 GB heap that these tests have. */
class LargeCellContractTest extends TransferFixture {
  /** Ten bytes, with some that every path must escape, ten million times. */
  private static final String VALUE = "REPEAT(REPEAT('é,\"\n\t''abc', 1000), 10000)";

  @Override
  TestDatabase newDatabase() throws SQLException {
    return TestDatabase.h2();
  }

  private void use(PrivateServer server) throws SQLException {
    db.close();
    db = server.newDatabase();
    if (server instanceof MySqlServer) {
      // Encrypting would take most of the time. MySqlImportTest has long rows in TLS.
      db = db.at(db.url() + "?sslMode=DISABLED&allowPublicKeyRetrieval=true");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "MySQL,LONGTEXT,true",
    "MySQL,LONGBLOB,false",
    "MariaDB,LONGTEXT,false",
    "MariaDB,LONGBLOB,true"
  })
  void fitsAPacketLimitThatIsLittleLarger(String product, String type, boolean loadsData)
      throws Exception {
    use(product.equals("MySQL") ? MySqlServer.shared() : MariaDbServer.shared());
    db.execute("SET GLOBAL max_allowed_packet = 101 * 1024 * 1024");
    try {
      allowLoadData(loadsData);
      assertRoundTrip(type, type.equals("LONGBLOB") ? "CAST(" + VALUE + " AS BINARY)" : VALUE);
    } finally {
      db.execute("SET GLOBAL max_allowed_packet = DEFAULT");
    }
  }

  @Test
  void aValueOverThePacketLimitIsRefusedOrStoredWhole() throws Exception {
    use(MariaDbServer.shared());
    db.execute("CREATE TABLE t (v LONGBLOB)");
    exporting("t", "ab".repeat(17 << 20) + "\n");
    allowLoadData(false);
    assertThat(refusal(exporting("t"))).hasMessageContaining("max_allowed_packet");
    allowLoadData(true);
    run(exporting("t"));
    assertThat(db.rows("SELECT LENGTH(v), HEX(RIGHT(v, 1)) FROM t"))
        .containsExactly((17 << 20) + "|AB");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {"text | %s", "bytea | convert_to(%s, 'UTF8')"})
  void goesThroughCopy(String type, String expression) throws Exception {
    use(PostgresServer.shared());
    assertRoundTrip(type, expression.formatted(VALUE));
  }

  private void assertRoundTrip(String type, String value) throws Exception {
    db.execute("CREATE TABLE t (v %s)".formatted(type));
    run(importing().query("SELECT " + value + " AS v").connections(1));
    run(exporting("t"));
    // A new connection has the new packet limit.
    run(importing().query("SELECT OCTET_LENGTH(v) AS n FROM t WHERE v = " + value).connections(1));
    assertThat(text()).isEqualTo("100000000\n");
    db.execute("DROP TABLE t");
  }
}
