package io.ladle.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqoopCommandTest {
  private static List<String> split(String command) {
    return SqoopCommand.split(command, false);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "import --table t --enclosed-by ' --escaped-by ' --lines-terminated-by \\n -m 1",
        "import --enclosed-by \" --null-string \"\\\\N\" --null-non-string '' --escaped-by \\",
        "import --fields-terminated-by \t --table  t",
        "import --where \"id>5\" --split-by 'a'='a' --query \"a\"=1 -z",
        "import --query select\n*\nfrom\tt\nwhere\n-1<id\nand\n$CONDITIONS -m 1",
        "import -Da=b -D c=d --password it's\"odd --where=\"a\" -- --schema s",
        "job --exec daily -- --password -x",
      })
  void whatOozieCutIntoAValidCommandStaysTheSame(String command) {
    List<String> oozies = List.of(StringUtils.split(command, ' '));
    assertThat(split(command)).isEqualTo(oozies);
    assertThat(SqoopCommand.mend(oozies)).isEqualTo(oozies);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "import\n    --table t\n    --escaped-by \\\n    -m 1",
        "import\r\n--table\r\nt\r\n--escaped-by \\\r\n-m\t1",
        "import \n\t--table t \n \t --escaped-by \\ \t -m 1",
        "SQOOP import \\\n  --table \\\n t \\\n  --escaped-by \\ \\\n -m 1",
      })
  void lineBreaksAndIndentationAreHarmless(String command) {
    assertThat(split(command))
        .containsExactly("import", "--table", "t", "--escaped-by", "\\", "-m", "1");
    assertThat(SqoopCommand.mend(List.of(StringUtils.split(command, ' '))))
        .isEqualTo(split(command));
  }

  @Test
  void quotedSqlIsPutTogetherAgainWithItsSpaces() {
    assertThat(
            split(
                "import --query \"SELECT \"a\" FROM t\n WHERE b = 'x  y' AND c -m > 1 AND \\$CONDITIONS\" -m 1"))
        .containsExactly(
            "import",
            "--query",
            "SELECT \"a\" FROM t\n WHERE b = 'x  y' AND c -m > 1 AND $CONDITIONS",
            "-m",
            "1");
    assertThat(split("import --where 'a = 'x' OR b = 'y'' --enclosed-by ' -e \" SELECT 1 \""))
        .containsExactly(
            "import", "--where", "a = 'x' OR b = 'y'", "--enclosed-by", "'", "-e", " SELECT 1 ");
    assertThat(split("import --where=\"a > 1\" \\\n --hcatalog-storage-stanza \"stored as orc\""))
        .containsExactly("import", "--where=a > 1", "--hcatalog-storage-stanza", "stored as orc");
  }

  @Test
  void sqlOfOneWordLosesItsSingleQuotesToo() {
    assertThat(split("import --where 'id>5' --null-string 'x' -e \"SELECT 1\" ${more}"))
        .containsExactly(
            "import", "--where", "id>5", "--null-string", "'x'", "-e", "SELECT 1", "${more}");
  }

  @Test
  void aQuoteThatStaysOpenSwallowsNoFlag() {
    assertThatThrownBy(() -> split("import --where \"a > 1 --null-string \"x\""))
        .hasMessage("--where opens a quote that it does not close.");
  }

  @Test
  void aStringThatOozieHasCutIsNotGuessedAt() {
    assertThat(SqoopCommand.mend(List.of("import", "--where", "\"a", "=", "'x'\"")))
        .containsExactly("import", "--where", "a = 'x'");
    assertThatThrownBy(
            () -> SqoopCommand.mend(List.of("import", "--where", "\"a", "=", "'x", "y'\"")))
        .hasMessageContainingAll("--where", "<arg>");
  }

  @Test
  void theShellSplitterHeedsQuotesAndBackslashes() {
    assertThat(SqoopCommand.split("sqoop eval \\\n -e \"a  'b' \\\"\\t\"x '\\t' '' a\\ b\n", true))
        .containsExactly("eval", "-e", "a  'b' \"tx", "\\t", "", "a b");
    assertThatThrownBy(() -> SqoopCommand.split("import --password 'secret", true))
        .hasMessage("The command ends within quotes, or in a backslash.");
  }

  @Test
  void theLongestCommandThatOozieTakesIsSplit() {
    String list = "1, ".repeat(33_000);
    for (boolean likeShell : List.of(false, true)) {
      assertThat(SqoopCommand.split("import --where \"id IN (" + list + "2)\"", likeShell))
          .containsExactly("import", "--where", "id IN (" + list + "2)");
    }
  }
}
