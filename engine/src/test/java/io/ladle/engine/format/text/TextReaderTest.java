package io.ladle.engine.format.text;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.plan.TextFormat;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextReaderTest {
  private static final List<Column> ID_AND_NAME =
      TextFiles.columns(DataType.INTEGER, DataType.TEXT);

  private static List<List<String>> read(
      TextFormat.Builder format, List<Column> columns, String content) throws IOException {
    return TextFiles.read(
        format.build(), columns, new ByteArrayInputStream(content.getBytes(UTF_8)), 1024);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1,ann\n2,bo\n",
        "1,ann\n2,bo",
        "1,ann\n \t \n2,bo\n",
        "1,ann\r\n2,bo\r\n",
        "1,ann\r2,bo\r",
        "\ufeff1,ann\n2,bo\n",
        "\n1,ann\n\n2,bo\n\r\n\n",
        "1,ann\n,\n2,bo\n,\n",
        "\"1\",\"ann\"\r\n\"2\",\"bo\""
      })
  void filesAsPeopleSaveThemReadAlike(String content) throws IOException {
    assertThat(read(TextFormat.csv(), ID_AND_NAME, content))
        .containsExactly(List.of("1", "ann"), List.of("2", "bo"));
  }

  static Stream<Arguments> unclear() {
    return Stream.of(
        Arguments.of(
            "1;ann\n",
            "Line 1 of f: found 1 field where 2 are expected, in '1;ann', which looks separated by ';'."),
        Arguments.of(
            "Sales 2024\n1,ann\n",
            "Line 1 of f: found 1 field where 2 are expected, in 'Sales 2024'."),
        Arguments.of("1,\"two\nlines\"\n2,a,b\n", "Line 3 of f: found 3 fields"),
        Arguments.of("1,ann\n2,\"open\n3,bo\n", "Line 2 of f: a quote is not closed"),
        Arguments.of("1,\"a\"b\n", "Line 1 of f: field 2 goes on after its closing quote"),
        Arguments.of(
            "1,\"a\\\"b\"\n",
            "Line 1 of f: field 2 goes on after its closing quote, with 'b'. A backslash may"),
        Arguments.of("1,\n2,\"\"\n", "Line 2 of f: column col1 holds both \"\" and empty fields"),
        Arguments.of(
            "1,ann,\n",
            "Line 1 of f: found 3 fields where 2 are expected, in '1,ann,', which ends in a separator."),
        Arguments.of("COL0,col1\n1,ann\n", "Line 1 of f: it holds the columns' names."),
        Arguments.of("1,\\N\n", "Line 1 of f: column col1 holds \\N"));
  }

  @ParameterizedTest
  @MethodSource("unclear")
  void anUnclearFileIsRefusedWithItsLine(String content, String message) {
    assertThatThrownBy(() -> read(TextFormat.csv(), ID_AND_NAME, content))
        .hasMessageStartingWith(message);
  }

  @Test
  void utf16IsNamed() {
    byte[] file = "1,ann\n".getBytes(UTF_16);
    assertThatThrownBy(
            () ->
                TextFiles.read(
                    TextFormat.csv().build(), ID_AND_NAME, new ByteArrayInputStream(file), 1024))
        .hasMessageContaining("UTF-16");
  }

  @Test
  void aBlankLineOfOneTextColumnIsAValueOnlyUnderSqoopsRules() throws IOException {
    List<Column> one = TextFiles.columns(DataType.TEXT);
    assertThat(read(TextFormat.delimited(), one, "a\n\n"))
        .containsExactly(List.of("a"), List.of(""));
    assertThatThrownBy(() -> read(TextFormat.csv(), one, "a\n\n"))
        .hasMessageContaining("may be an empty line");
  }

  @Test
  void sqoopsRulesInterpretNoQuoteUnlessTold() throws IOException {
    assertThat(read(TextFormat.delimited(), ID_AND_NAME, "1,\"a\"\n"))
        .containsExactly(List.of("1", "\"a\""));
    assertThatThrownBy(() -> read(TextFormat.delimited(), ID_AND_NAME, "\"1\",\"a\"\n"))
        .hasMessageStartingWith("Line 1 of f: column col0 is in quotes");
  }

  @Test
  void aDeclaredBackslashNIsNullEscapedOrNot() throws IOException {
    assertThat(
            read(
                TextFormat.delimited().escape('\\').nullString("\\N"),
                ID_AND_NAME,
                "1,\\N\n2,\\\\N\n"))
        .containsExactly(Arrays.asList("1", null), Arrays.asList("2", null));
  }

  @Test
  void theNullTextSaysWhatAnEmptyFieldIsBesideAQuotedOne() throws IOException {
    String both = "1,\n2,\"\"\n";
    assertThat(read(TextFormat.csv().nullString(""), ID_AND_NAME, both))
        .containsExactly(Arrays.asList("1", null), List.of("2", ""));
    assertThat(read(TextFormat.csv().nullString("null"), ID_AND_NAME, both))
        .containsExactly(List.of("1", ""), List.of("2", ""));
  }

  @Test
  void spacesAfterSeparatorsAreRefusedWhereTheyLookLikeLayout() throws IOException {
    List<Column> columns = TextFiles.columns(DataType.INTEGER, DataType.TEXT, DataType.DECIMAL);
    assertThatThrownBy(() -> read(TextFormat.csv(), columns, "1, ann, 2.5\n"))
        .hasMessageStartingWith("Line 1 of f: a space follows each separator");
    assertThat(read(TextFormat.csv(), columns, "1, ann,2.5\n"))
        .containsExactly(List.of("1", " ann", "2.5"));
    assertThat(read(TextFormat.csv(), ID_AND_NAME, "1, ann\n"))
        .containsExactly(List.of("1", " ann"));
    assertThat(read(TextFormat.delimited(), columns, "1, ann, 2.5\n"))
        .containsExactly(List.of("1", " ann", " 2.5"));
  }

  @Test
  void aSeparatorThatLacksItsUsualSpaceStillSeparates() throws IOException {
    List<Column> texts = TextFiles.columns(DataType.TEXT, DataType.TEXT);
    assertThat(read(TextFormat.csv().spaceAfterSeparator(true), texts, "a,\"b, c\"\nd,  e\nf, \n"))
        .containsExactly(List.of("a", "b, c"), List.of("d", " e"), List.of("f", ""));
  }

  @Test
  void binaryIsHexadecimalWithOrWithoutSpaces() throws IOException {
    List<Column> columns = TextFiles.columns(DataType.BINARY);
    assertThat(read(TextFormat.csv(), columns, "61 62\n6A6b\n"))
        .containsExactly(List.of("ab"), List.of("jk"));
    assertThatThrownBy(() -> read(TextFormat.csv(), columns, "61 6\n"))
        .hasMessageContaining("not hexadecimal");
  }
}
