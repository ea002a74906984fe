package io.ladle.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextFolderTest {
  private static final RowDigest SOURCE =
      Stream.of(List.of("1", "a"), List.of("2", "b,c"), List.of("3", "d\"e"))
          .map(RowDigest::ofRow)
          .reduce(RowDigest.EMPTY, RowDigest::plus);
  private static final String BARE = "1,a\n2,b,c\n3,d\"e\n";

  @TempDir Path folder;

  @Test
  void acceptsRowsInAnyOrderAndAnyFiles() throws IOException {
    Files.writeString(folder.resolve("part-m-00000"), "3,d\"e\n1,a\n");
    Files.writeString(folder.resolve("part-m-00001"), "2,b,c\n");
    Files.writeString(folder.resolve(".part-m-00001.crc"), "not,data\n");
    Files.writeString(folder.resolve("_SUCCESS"), "not,data\n");

    assertThat(digest(Spelling.bare(','))).isEqualTo(SOURCE);
    assertThat(new TextFolder(folder, false).bytes()).isEqualTo(BARE.length());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1,a\n2,b,c\n", // missing
        "1,a\n2,b,c\n3,d\"e\n1,a\n", // repeated
        "1,a\n2,b,c\n1,a\n", // one repeated in place of another
        "1,A\n2,b,c\n3,d\"e\n", // changed
        "2,a\n1,b,c\n3,d\"e\n", // values swapped between rows
        "1a,\n2,b,c\n3,d\"e\n", // a value in the wrong column
        ""
      })
  void refusesOtherRows(String text) throws IOException {
    Files.writeString(folder.resolve("part-m-00000"), text);
    RowDigest arrived = digest(Spelling.bare(','));

    assertThatThrownBy(() -> arrived.requireSameAs(SOURCE, "Tool"))
        .hasMessageStartingWith("Tool delivered " + text.lines().count() + " rows")
        .hasMessageContaining("the source has 3 rows");
  }

  @Test
  void pairsOfRepeatedRowsDoNotCancel() {
    RowDigest one = RowDigest.ofRow(List.of("1"));
    RowDigest two = RowDigest.ofRow(List.of("2"));

    assertThat(one.plus(one)).isNotEqualTo(two.plus(two));
  }

  @Test
  void readsQuotedValues() throws IOException {
    Files.writeString(folder.resolve("part-m-00000"), "1,a\n2,\"b,c\"\n3,\"d\"\"e\"\n");

    assertThat(digest(Spelling.quoted('"'))).isEqualTo(SOURCE);
  }

  @Test
  void noticesAMissingQuote() throws IOException {
    Files.writeString(folder.resolve("part-m-00000"), "1,a\n2,b,c\n3,\"d\"\"e\"\n");

    assertThat(digest(Spelling.quoted('"'))).isNotEqualTo(SOURCE);
    assertThatThrownBy(() -> Spelling.quoted('"').fields("2,\"b,c", 2))
        .hasMessageContaining("not closed");
  }

  @Test
  void readsGzip() throws IOException {
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("part-m-00000.gz")))) {
      out.write(BARE.getBytes(UTF_8));
    }

    assertThat(new TextFolder(folder, true).digest(Spelling.bare(','), 2)).isEqualTo(SOURCE);
  }

  @Test
  void refusesPlainTextWhereGzipWasAskedFor() throws IOException {
    Files.writeString(folder.resolve("part-m-00000.gz"), BARE);

    assertThatThrownBy(() -> new TextFolder(folder, true).digest(Spelling.bare(','), 2))
        .isInstanceOf(ZipException.class);
  }

  private RowDigest digest(Spelling spelling) throws IOException {
    return new TextFolder(folder, false).digest(spelling, 2);
  }
}
