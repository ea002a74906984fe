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
  private static final String VALUE = "REPEAT('é,\"\n\t''abc', 10000000)";

  @Override
  TestDatabase newDatabase() throws SQLException {
    return TestDatabase.h2();
  }

  private void use(PrivateServer server) throws SQLException {
    db.close();
    db = server.newDatabase();
  }

  @ParameterizedTest
  @CsvSource({"MySQL,LONGTEXT", "MySQL,LONGBLOB", "MariaDB,LONGTEXT", "MariaDB,LONGBLOB"})
  void fitsAPacketLimitThatIsLittleLarger(String product, String type) throws Exception {
    use(product.equals("MySQL") ? MySqlServer.shared() : MariaDbServer.shared());
    db.execute("SET GLOBAL max_allowed_packet = 101 * 1024 * 1024");
    try {
      assertRoundTrip(type, VALUE, "SET GLOBAL local_infile = ON", "SET GLOBAL local_infile = OFF");
    } finally {
      db.execute("SET GLOBAL max_allowed_packet = DEFAULT");
    }
  }

  @Test
  void aValueOverThePacketLimitIsRefused() throws Exception {
    use(MariaDbServer.shared());
    db.execute("CREATE TABLE t (v LONGBLOB)");
    exporting("t", "ab".repeat(17 << 20) + "\n");
    for (boolean allowed : new boolean[] {true, false}) {
      allowLoadData(allowed);
      assertThat(refusal(exporting("t"))).hasMessageContaining("max_allowed_packet");
    }
    assertThat(db.rows("SELECT COUNT(*) FROM t")).containsExactly("0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {"text | %s", "bytea | convert_to(%s, 'UTF8')"})
  void goesThroughCopy(String type, String expression) throws Exception {
    use(PostgresServer.shared());
    assertRoundTrip(type, expression.formatted(VALUE), "SELECT 1");
  }

  @ParameterizedTest
  @CsvSource({"VARCHAR,%s", "VARBINARY,STRINGTOUTF8(%s)"})
  void goesThroughPlainJdbc(String type, String expression) throws Exception {
    assertRoundTrip(type, expression.formatted(VALUE), "SELECT 1");
  }

  private void assertRoundTrip(String type, String value, String... writeModes) throws Exception {
    db.execute("CREATE TABLE t (v %s)".formatted(type));
    run(importing().query("SELECT " + value + " AS v").connections(1));
    for (String mode : writeModes) {
      db.execute(mode);
      run(exporting("t"));
    }
    // A new connection has the new packet limit.
    run(importing().query("SELECT OCTET_LENGTH(v) AS n FROM t WHERE v = " + value).connections(1));
    assertThat(text().lines().toList()).hasSize(writeModes.length).containsOnly("100000000");
    db.execute("DROP TABLE t");
  }
}
