package io.ladle.engine.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.testkit.TestDatabase;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The driver that most Sqoop installations have. It takes the plain JDBC path both ways. */
class ConnectorJ51ContractTest extends MySqlContractTest {
  @BeforeAll
  void useOldDriver() throws Exception {
    Path jar = Path.of("target/old-driver/mysql-connector-java.jar");
    assertThat(jar).exists();
    configuration.setClassLoader(new SeparateDriver(jar.toUri().toURL(), "com.mysql."));
  }

  @Override
  TestDatabase newDatabase() throws Exception {
    TestDatabase database = super.newDatabase();
    return database.at(
        database.url() + "?useSSL=true&verifyServerCertificate=false&enabledTLSProtocols=TLSv1.2");
  }

  @Override
  List<String> writeModes() {
    return List.of("SET GLOBAL local_infile = ON");
  }

  @Test
  void insertsEvenWhereTheServerAllowsLoadData() throws Exception {
    allowLoadData(true);
    db.execute("CREATE TABLE t (id INT)");
    assertThat(notesOf(exporting("t", "1\n"))).singleElement().asString().contains("INSERT");
  }
}
