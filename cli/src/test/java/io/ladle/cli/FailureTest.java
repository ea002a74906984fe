package io.ladle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.engine.Remedy;
import io.ladle.testkit.Machine;
import io.ladle.testkit.MySqlServer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** An expected failure is a line or two that name the cause, and leaves nothing behind. */
class FailureTest extends CommandFixture {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "import --table people --password wrong               | 2 | refused the login: Access denied for user 'etl'",
        "import --table people --connect CLOSED               | 4 | Connection refused",
        "import --table people --connect jdbc:db2://127.0.0.1 | 2 | No JDBC driver takes the URL jdbc:db2://127.0.0.1",
        "import --table people --driver com.example.Driver    | 2 | Cannot load the JDBC driver com.example.Driver",
        "import --table people --connect SERVER/              | 2 | The URL names no database",
        "import --table people --connect SERVER/absent        | 2 | database 'absent'",
        "import --table peeple                                | 2 | no table peeple",
        "import --table people --columns id,nme               | 2 | no column nme. Did you mean name?",
        "import --table people --where id=                    | 2 | error in your SQL syntax",
        "import --table people --apend                        | 2 | no flag --apend. Did you mean --append?",
        "import --table people --accumulo-table t             | 2 | does not have Sqoop's flag --accumulo-table",
        "import --table people --export-dir x                 | 2 | import tool does not take --export-dir",
        "import --table people --append --delete-target-dir   | 2 | cannot be used together",
        "import --table --append                              | 2 | --table needs a value",
        "import --table=                                      | 2 | --table is empty",
        "import --table people -m four                        | 2 | --num-mappers is a number",
        "import --table people --compression-codec rar        | 2 | no compression codec rar",
        "import --table people --lines-terminated-by \\r\\n   | 2 | takes one character",
        "import --table people --enclosed-by ,                | 2 | must all differ",
        "import --table people --null-string n,a              | 2 | The text for NULL, 'n,a', contains a delimiter",
        "import --table people --options-file absent          | 2 | options file absent",
        "import --table people --target-dir none://x/y        | 4 | No FileSystem for scheme \"none\"",
        "import                                               | 2 | needs --table or --query",
        "improt                                               | 2 | no tool improt. Did you mean import?",
        "export --table people                                | 2 | no file or directory",
        "export --table peeple                                | 2 | no table peeple",
      })
  void isShortAndNamesItsCause(String line, int status, String cause) throws Exception {
    String server = "jdbc:mysql://127.0.0.1:";
    List<String> words =
        new ArrayList<>(
            List.of(
                line.replace("CLOSED", server + Machine.freePort() + "/db")
                    .replace("SERVER", server + MySqlServer.shared().port())
                    .split(" ")));
    Map<String, String> usual =
        Map.of(
            "--connect",
            db.url(),
            "--username",
            db.user(),
            "--password",
            db.password(),
            line.startsWith("export") ? "--export-dir" : "--target-dir",
            out + "/deep");
    usual.forEach(
        (flag, value) -> words.addAll(1, words.contains(flag) ? List.of() : List.of(flag, value)));

    Shell.Result result = shell.run(words);

    assertThat(result.err()).startsWith("ladle: ").contains(cause).hasSizeLessThan(400);
    assertThat(result.err().lines()).hasSizeBetween(1, 2);
    assertThat(result.status()).isEqualTo(status);
    assertThat(result.out()).isEmpty();
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  void anExistingDirectoryIsKeptAndTheFlagsAreNamed() throws Exception {
    String before = imported();
    assertThat(run("import", "--table", "people", "--target-dir", out).err())
        .contains("already exists", "--delete-target-dir", "--append");
    assertThat(out.resolve("part-m-00000")).hasContent(before);
  }

  @Test
  void aMarkerThatTheShellAteIsRecognised() {
    assertThat(run("import", "--query", "SELECT * FROM people WHERE ", "--target-dir", out).err())
        .contains("single quotes");
  }

  @Test
  void verboseAddsTheStackTrace() {
    assertThat(run("import", "--table", "peeple", "--verbose").err()).contains("\tat io.ladle.");
  }

  @ParameterizedTest
  @EnumSource
  void everyRemedyHasItsWords(Remedy remedy) {
    assertThat(Remedies.of(remedy, false)).endsWith(".");
  }
}
