package io.ladle.sandbox.hive;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Exports of what Hive wrote, by a table's name and by its folder. */
class ExportIT extends HiveFixture {
  @BeforeEach
  void createTarget() throws SQLException {
    createPeople();
  }

  @Test
  void aFoldersEscapesAndNullMarkerAreNeverData() throws Exception {
    hive.execute(
        "CREATE TABLE p (id INT, name STRING) PARTITIONED BY (day STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' ESCAPED BY '\\\\' NULL DEFINED AS 'NA'");
    hive.execute(
        "INSERT INTO p PARTITION (day = 'x') VALUES (1, 'a,b\\\\c'), (2, NULL), (3, 'null')");
    String line = "export --table twin --export-dir " + warehouse.resolve("p/day=x");

    succeed(line);

    assertThat(inDatabase("twin")).containsExactly("1|a,b\\c", "2|<null>", "3|null");
    assertThat(refusal(2, line + " --input-fields-terminated-by ;"))
        .contains("separates its fields with ','");
    environment.remove("LADLE_HIVE_URL");
    Files.writeString(warehouse.resolve("p/day=x/000000_0"), "4,a\\\\b\n");
    assertThat(refusal(3, line + " --input-fields-terminated-by ,"))
        .contains("may take for an escape", "--hive-url");
    succeed(line + " --input-fields-terminated-by , --input-escaped-by \\0");
    assertThat(inDatabase("twin")).contains("4|a\\\\b");
  }

  @Test
  void aTransactionalTableIsReadByHiveAndNeverByItsFolder() throws Exception {
    hive.execute(
        "CREATE TABLE p (id INT, name STRING) STORED AS ORC TBLPROPERTIES ('transactional'='true')");
    hive.execute("INSERT INTO p VALUES (1, 'a'), (2, 'b')");
    hive.execute("DELETE FROM p WHERE id = 1");

    assertThat(refusal(2, "export --table twin --export-dir " + warehouse.resolve("p")))
        .contains("transactional", "--hive-table");
    succeed("export --table twin --hive-table p");

    assertThat(inDatabase("twin")).containsExactly("2|b");
  }

  @Test
  void whatHiveShowsIsWhatArrives() throws Exception {
    succeed("import --table people --hive-import --as-orcfile");
    hive.execute(
        "CREATE VIEW v AS SELECT id + 10 AS id, ARRAY(name) AS name FROM people WHERE id = 1");
    succeed("export --table twin --hive-table v");
    hive.execute("ALTER TABLE people CHANGE name label STRING");
    db.execute("ALTER TABLE twin RENAME COLUMN name TO label");

    succeed("export --table twin --hive-table people");

    assertThat(inDatabase("twin"))
        .containsAll(inHive("people"))
        .contains("11|[\"ann\"]")
        .hasSize(3);
  }

  @Test
  void columnsMayBeChosenAndOneThatTheTargetLacksIsNamed() throws Exception {
    hive.execute("CREATE TABLE p (extra STRING, name STRING, id INT)");
    Files.writeString(warehouse.resolve("p/rows"), "x\1\0011\n\1b\0012\n");

    assertThat(refusal(3, "export --table twin --hive-table p"))
        .contains("column 'extra' that the table lacks");
    succeed("export --table twin --hive-table p --columns id,name");

    assertThat(inDatabase("twin")).containsExactly("1|", "2|b");
    assertThat(refusal(2, "export --table twin --hive-table nothing"))
        .contains("Hive has no table nothing");
  }
}
