package io.ladle.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SqoopCompatibleTest extends CommandFixture {
  @BeforeEach
  void addColumns() throws Exception {
    db.execute(
        """
        ALTER TABLE people ADD flag TINYINT(1), ADD stamp TIMESTAMP NULL, ADD ratio DOUBLE;
        UPDATE people SET name = '"ann"', flag = 1, stamp = '2020-06-01 12:00:00', ratio = 100 WHERE id = 1
        """);
  }

  @Test
  void addsNoQuoteAndShowsTheSessionsTime() throws Exception {
    db = db.at(db.url() + "?sessionVariables=time_zone='%2B09:00'");
    assertThat(imported()).startsWith("1,\"\"\"ann\"\"\",1,2020-06-01 12:00:00.0,100.0\n");
    assertThat(imported("--sqoop-compatible"))
        .startsWith("1,\"ann\",true,2020-06-01 21:00:00.0,100.0\n");

    db.execute("CREATE TABLE twin LIKE people");
    Shell.Result result =
        succeed("export", "--sqoop-compatible", "--table", "twin", "--export-dir", out);
    assertThat(db.rows("SELECT * FROM twin")).isEqualTo(db.rows("SELECT * FROM people"));
    assertThat(result.err()).contains("Exported 2 records.");
  }

  @Test
  void aNumberInATinyintIsNotTurnedIntoTrueUnasked() throws Exception {
    db.execute("UPDATE people SET flag = 4 WHERE id = 1");
    assertThat(run("import", "--sqoop-compatible", "--table", "people", "--target-dir", out).err())
        .contains("Column flag", "'4'", "--map-column-java");
    assertThat(imported("--sqoop-compatible", "--on-loss", "allow")).contains(",true,");
    assertThat(imported("--sqoop-compatible", "--map-column-java", "flag=Integer")).contains(",4,");
    db = db.at(db.url() + "?tinyInt1isBit=false");
    assertThat(imported("--sqoop-compatible")).contains(",4,");
  }

  @Test
  void avroHasSqoopsTypesForFlagsAndUnsignedIntegers() throws Exception {
    db.execute("ALTER TABLE people ADD visits MEDIUMINT UNSIGNED, ADD born YEAR");
    succeed(
        "import",
        "--sqoop-compatible",
        "--as-avrodatafile",
        "--table",
        "people",
        "--target-dir",
        out);
    String field =
        "['null','%s'],'default':null,'columnName':'%s','sqlType':'%d'".replace('\'', '"');
    assertThat(out.resolve("part-m-00000.avro"))
        .content(ISO_8859_1)
        .contains(
            field.formatted("boolean", "flag", Types.BIT),
            field.formatted("int", "born", Types.DATE),
            field.formatted("long", "visits", Types.BIGINT));
  }

  @Test
  void evalGivesATinyintItsDeclaredWidth() throws Exception {
    assertThat(succeed("eval", "--query", "SELECT flag AS f FROM people WHERE id = 1").out())
        .isEqualTo("-----\n| f | \n-----\n| 1 | \n-----\n");
  }

  @Test
  void directHasMysqldumpsSpellings() throws Exception {
    assertThat(imported("--sqoop-compatible", "--direct"))
        .isEqualTo("1,\"ann\",1,2020-06-01 12:00:00,100\n2,NULL,NULL,NULL,NULL\n");
  }

  @Test
  void whereDoesNotApplyToAQuery() {
    assertThat(
            succeed(
                    "import",
                    "--sqoop-compatible",
                    "-e",
                    "SELECT id FROM people",
                    "--where",
                    "id = 1",
                    "--target-dir",
                    out)
                .err())
        .contains("no effect", "Retrieved 2 records.");
  }
}
