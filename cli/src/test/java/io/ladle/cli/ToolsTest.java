package io.ladle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ToolsTest extends CommandFixture {
  @Test
  void anImportPrintsItsCountAsItsOnlyResult() throws Exception {
    Shell.Result result = succeed("import", "--table", "people", "--warehouse-dir", scratch);
    assertThat(result.out()).isEqualTo("Retrieved 2 records.\n");
    assertThat(result.err())
        .startsWith("Transferred 13 bytes in 1 file to file:" + scratch + "/people");
    assertThat(scratch.resolve("people").toFile().list())
        .containsExactlyInAnyOrder("_SUCCESS", "part-m-00000");
  }

  @Test
  void aQueryCanBeAppendedCompressed() throws Exception {
    for (int run = 0; run < 2; run++) {
      succeed(
          "import",
          "-e",
          "SELECT id * 2 FROM people WHERE $CONDITIONS",
          "--target-dir",
          out,
          "--append",
          "-z");
    }
    try (InputStream second =
        new GZIPInputStream(Files.newInputStream(out.resolve("part-m-00001.gz")))) {
      assertThat(second).hasContent("2\n4\n");
    }
  }

  @Test
  void flagsMayBeSpelledAsInRealScripts() throws Exception {
    assertThat(imported("--m", "1", "-columns=name, id", "--where", "\"id = 1\"", "--direct", "--"))
        .isEqualTo("ann,1\n");
    assertThat(imported("-m1", "--null-string", "-", "--where", "")).isEqualTo("1,ann\n2,-\n");
  }

  static Stream<Object[]> formats() {
    return Stream.of(
        format("1,\"a,'b\\\"\n2,null\n"),
        format("1\ta,'b\\\n2\t\\N\n", "--fields-terminated-by", "\\t", "--null-string", "\\\\N"),
        format(
            "1\1a,'b\\|2\1\\N|",
            "--fields-terminated-by",
            "\\001",
            "--lines-terminated-by",
            "\\0x7c",
            "--null-string",
            "\\N"),
        format("1þa,'b\\\n2þ\n", "--fields-terminated-by", "\\0376", "--null-string", ""),
        format("1,a\\,'b\\\\\n2,null\n", "--escaped-by", "\\"),
        format("\"1\",\"a,'b\\\"\n\"2\",\"null\"\n", "--enclosed-by", "\\\""),
        format("1,'a,\\'b\\\\'\n2,null\n", "--mysql-delimiters"),
        format("1,'a,''b\\'\n2,null\n", "--optionally-enclosed-by", "'", "--escaped-by", "'"),
        format("id,name\n1,\"a,'b\\\"\n2,null\n", "--header"));
  }

  private static Object[] format(String text, String... flags) {
    return new Object[] {List.of(flags), text};
  }

  @ParameterizedTest
  @MethodSource("formats")
  void theSameFormatFlagsWriteAndReadAFile(List<String> flags, String text) throws Exception {
    db.update("UPDATE people SET name = ? WHERE id = 1", "a,'b\\");
    db.execute("CREATE TABLE twin LIKE people");
    assertThat(imported(flags)).isEqualTo(text);
    assertThat(succeed("export", "--table", "twin", "--export-dir", out, flags).out())
        .isEqualTo("Exported 2 records.\n");
    assertThat(db.rows("SELECT * FROM twin")).containsExactly("1|a,'b\\", "2|<null>");
  }

  @Test
  void inputFlagsOverrideOutputFlagsOnAnExport() throws Exception {
    Path file = Files.writeString(scratch.resolve("in"), "3;NA\n");
    succeed(
        "export",
        "--table",
        "people",
        "--export-dir",
        file,
        "--fields-terminated-by",
        "|",
        "--input-fields-terminated-by",
        ";",
        "--input-null-string",
        "NA");
    assertThat(db.rows("SELECT * FROM people WHERE id = 3")).containsExactly("3|<null>");
  }

  @Test
  void aLossIsAllowedByFlagOrByProperty() throws Exception {
    List<String> lossy = List.of("--fields-terminated-by", "n", "--null-string", "-");
    assertThat(
            run("import", "--table", "people", "--target-dir", out, lossy, "--null-non-string", "-")
                .err())
        .contains("name", "--escaped-by", "--on-loss allow");
    assertThat(imported(lossy, "--null-non-string", "-", "--on-loss", "allow"))
        .startsWith("1nann\n");
    assertThat(imported(lossy, "--null-non-string", "-", "-D", "ladle.on-loss=allow"))
        .startsWith("1nann\n");
  }

  @Test
  void listToolsPrintOnlyNames() throws Exception {
    assertThat(succeed("list-tables").out()).isEqualTo("people\n");
    assertThat(succeed("list-databases").out().lines()).contains(db.connection().getCatalog());
  }

  @Test
  void anOptionsFileMayHoldAnyPartOfTheCommandLine() throws Exception {
    Path file =
        Files.writeString(
            scratch.resolve("options"),
            "\ufeffimport\r\n# the source\r\n\r\n  --table\r\npeople\r\n--where\r\nid > 0 AND \\\r\n name = 'ann'\r\n--fields-terminated-by\r\n' '\r\n");
    Shell.Result result =
        shell.run(
            "--options-file",
            file,
            account(),
            "--password",
            db.password(),
            "--target-dir",
            out,
            "--table",
            "other");
    assertThat(out.resolve("part-m-00000")).hasContent("1 ann\n");
    assertThat(result.err()).contains("--table is given twice");
  }

  @Test
  void helpShowsEveryFlagOfATool() {
    assertThat(shell.run("help").out())
        .contains("import", "export", "list-databases", "list-tables", "version");
    assertThat(shell.run("help", "import").out())
        .contains("--target-dir PATH", "-m, --num-mappers N")
        .doesNotContain("--export-dir");
    assertThat(shell.run("export", "--help").out())
        .contains("--export-dir PATH", "--input-null-string");
    assertThat(shell.run("version").out()).matches("Ladle \\d+\\.\\d+\\.\\d+\n");
  }
}
