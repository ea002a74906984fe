package io.ladle.sandbox.hive;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.testkit.HiveServer;
import io.ladle.testkit.OpenFiles;
import io.ladle.testkit.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The private HiveServer2 does what the other tests rely on. */
class HiveServerIT {
  private static HiveServer server;
  @AutoClose private static TestDatabase hive;

  @BeforeAll
  static void loadSource(@TempDir Path folder) throws Exception {
    server = HiveServer.shared();
    hive = server.newDatabase("server");
    Path rows = Files.writeString(folder.resolve("rows"), "1\1a\n2\1b\n");
    hive.execute("CREATE EXTERNAL TABLE source (id INT, name STRING)");
    hive.execute("LOAD DATA INPATH '" + rows + "' INTO TABLE source");
  }

  @Test
  void isTheChosenVersionInItsOwnZoneAndFolder() throws Exception {
    assertThat(server.version()).startsWith(Boolean.getBoolean("ladle.hive3") ? "3." : "4.");
    assertThat(hive.rows("SELECT java_method('java.lang.System', 'getProperty', 'user.timezone')"))
        .containsExactly("America/Los_Angeles");
    assertThat(server.warehouse().resolve("server.db/source/rows")).isRegularFile();
  }

  @Test
  void listensOnLoopbackAlone() throws Exception {
    assertThat(OpenFiles.listening(List.of(server.process())))
        .containsExactly("0100007F:%04X".formatted(server.port()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"textfile", "parquet", "orc", "avro", "sequencefile"})
  void writesAndReads(String format) throws Exception {
    hive.execute(
        "CREATE TABLE in_%s (id INT) PARTITIONED BY (name STRING) STORED AS %1$s"
            .formatted(format));
    hive.execute("SET hive.exec.dynamic.partition.mode=nonstrict");
    hive.execute("INSERT OVERWRITE TABLE in_" + format + " PARTITION (name) SELECT * FROM source");

    assertThat(hive.rows("SELECT * FROM in_" + format)).containsExactly("1|a", "2|b");
  }

  @Test
  void changesATransactionalTable() throws Exception {
    hive.execute(
        "CREATE TABLE acid (id INT, name STRING) STORED AS ORC"
            + " TBLPROPERTIES ('transactional'='true')");
    hive.execute("INSERT INTO acid SELECT * FROM source");
    hive.execute("UPDATE acid SET name = 'c' WHERE id = 2");
    hive.execute("DELETE FROM acid WHERE id = 1");
    hive.execute("CREATE TABLE from_acid STORED AS PARQUET AS SELECT * FROM acid");

    assertThat(hive.rows("SELECT * FROM from_acid")).containsExactly("2|c");
  }

  @Test
  void overwritesAnInsertOnlyTable() throws Exception {
    hive.execute(
        "CREATE TABLE insert_only (id INT, name STRING)"
            + " TBLPROPERTIES ('transactional'='true', 'transactional_properties'='insert_only')");
    hive.execute("INSERT INTO insert_only VALUES (9, 'old')");
    hive.execute("INSERT OVERWRITE TABLE insert_only SELECT * FROM source");

    assertThat(hive.rows("SELECT * FROM insert_only")).containsExactly("1|a", "2|b");
  }
}
