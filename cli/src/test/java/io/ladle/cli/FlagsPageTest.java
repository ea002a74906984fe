package io.ladle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

/**
 * Keeps the table in docs/flags.md equal to the option table. {@code -Dladle.rewrite-docs} writes
 * it.
 */
class FlagsPageTest {
  private static final String TABLE_HEAD =
      "| Flag | Tools | In Ladle | Meaning, or what to use |\n|---|---|---|---|\n";

  @Test
  void showsEveryFlag() throws IOException {
    Path page = Path.of(System.getProperty("ladle.checkout"), "docs/flags.md");
    String expected =
        StringUtils.substringBefore(Files.readString(page), TABLE_HEAD) + TABLE_HEAD + rows();
    if (System.getProperty("ladle.rewrite-docs") != null) {
      Files.writeString(page, expected);
    }
    assertThat(page).content(UTF_8).isEqualTo(expected);
  }

  private static String rows() {
    StringBuilder rows = new StringBuilder();
    for (Option option : Option.values()) {
      String status =
          Stream.of(Tool.values()).anyMatch(option.group()::mattersTo) ? "works" : "nothing to do";
      rows.append(
          row("`" + option.synopsis() + "`", toolsOf(option), status, option.description()));
    }
    for (GenericOption option : GenericOption.values()) {
      rows.append(
          row(
              "`" + option.synopsis() + "`",
              "all",
              option == GenericOption.JT ? "nothing to do" : "works",
              option.description()));
    }
    for (Refusal refusal : Refusal.values()) {
      String names =
          Stream.concat(
                  refusal.flags().stream().map(flag -> "`--" + flag + "`"),
                  refusal.tools().stream().map(tool -> "the tool `" + tool + "`"))
              .collect(Collectors.joining(", "));
      rows.append(row(names, "", "refused", refusal.advice()));
    }
    return rows.toString();
  }

  private static String toolsOf(Option option) {
    List<String> tools =
        Stream.of(Tool.values()).filter(option.group()::appliesTo).map(Tool::word).toList();
    return Stream.of(Tool.withDatabase()).allMatch(option.group()::appliesTo)
        ? "all"
        : String.join(", ", tools).replace("import, import-all-tables", "imports");
  }

  private static String row(String... cells) {
    return "| " + String.join(" | ", cells).replace("\\n", "`\\n`") + " |\n";
  }
}
