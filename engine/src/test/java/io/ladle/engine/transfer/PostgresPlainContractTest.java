package io.ladle.engine.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.postgresql.Driver;

/** A driver in another class loader is used through plain JDBC, with no COPY. */
class PostgresPlainContractTest extends PostgresContractTest {
  @BeforeAll
  void loadDriverApart() {
    URL jar = Driver.class.getProtectionDomain().getCodeSource().getLocation();
    configuration.setClassLoader(new SeparateDriver(jar, "org.postgresql."));
  }

  @Test
  void theReportSaysWhyCopyWasNotUsed() throws Exception {
    db.execute("CREATE TABLE t (id int)");
    assertThat(notesOf(exporting("t", "1\n"))).singleElement().asString().contains("driver");
  }
}
