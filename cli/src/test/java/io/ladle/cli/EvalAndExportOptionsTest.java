package io.ladle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

class EvalAndExportOptionsTest extends CommandFixture {
  private Shell.Result export(String content, Object... flags) throws IOException {
    return run(
        "export",
        "--export-dir",
        Files.writeString(scratch.resolve("in"), content),
        List.of(flags));
  }

  @Test
  void evalPrintsATableOrCommitsAChange() throws Exception {
    assertThat(succeed("eval", "-e", "DELETE FROM people WHERE id = 1").out())
        .isEqualTo("1 row(s) updated.\n");
    assertThat(db.rows("SELECT id FROM people")).containsExactly("2");
    assertThat(succeed("eval", "--query", "SELECT * FROM people").out().lines().map(String::strip))
        .contains("| id         | name                 |", "| 2          | (null)               |");
  }

  @Test
  void updateModesSayWhatMatchedNothing() throws Exception {
    assertThat(export("1,new\n3,added\n", "--table", "people", "--update-key", "id").err())
        .contains("matched no row, left out: 1.");
    assertThat(db.rows("SELECT * FROM people")).containsExactly("1|new", "2|<null>");
    export(
        "2,two\n3,added\n",
        "--table",
        "people",
        "--update-key",
        "ID",
        "--update-mode",
        "allowinsert");
    assertThat(db.rows("SELECT * FROM people")).containsExactly("1|new", "2|two", "3|added");
    assertThat(export("4,x\n", "--table", "people", "--update-mode", "allowinsert").err())
        .contains("needs --update-key");
  }

  @Test
  void aStagingTableMustBeEmptyOrCleared() throws Exception {
    db.execute("CREATE TABLE staged AS SELECT * FROM people");
    assertThat(export("3,cy\n", "--table", "people", "--staging-table", "staged").err())
        .contains("--clear-staging-table");
    assertThat(
            export(
                    "3,cy\n",
                    "--table",
                    "people",
                    "--staging-table",
                    "staged",
                    "--clear-staging-table")
                .status())
        .isZero();
    assertThat(db.rows("SELECT COUNT(*) FROM people UNION ALL SELECT COUNT(*) FROM staged"))
        .containsExactly("3", "0");
  }

  @Test
  void aProcedureIsCalledForEachRecord() throws Exception {
    db.execute(
        "CREATE PROCEDURE add_person(n INT, s TEXT) INSERT INTO people VALUES (n * 10, UPPER(s))");
    assertThat(export("3,cy\n4,di\n", "--call", "add_person").out())
        .isEqualTo("Exported 2 records.\n");
    assertThat(db.rows("SELECT * FROM people WHERE id > 2")).containsExactly("30|CY", "40|DI");
  }

  @Test
  void anExportInSeveralCommitsSaysWhereToResume() throws Exception {
    Shell.Result failed =
        export("3,a\n4,b\n5,c\n1,repeated\n7,e\n", "--table", "people", "--commit-every", 2);
    assertThat(failed.status()).isEqualTo(6);
    assertThat(failed.err())
        .contains("The first 2 records are committed.", "line 4", "--skip-records");
    assertThat(db.rows("SELECT id FROM people")).containsExactly("1", "2", "3", "4");

    Shell.Result resumed =
        export(
            "3,a\n4,b\n5,c\n6,d\n7,e\n",
            "--table",
            "people",
            "--commit-every",
            2,
            "--skip-records",
            2);
    assertThat(resumed.out()).isEqualTo("Exported 3 records.\n");
    assertThat(db.rows("SELECT id FROM people")).containsExactly("1", "2", "3", "4", "5", "6", "7");
  }
}
