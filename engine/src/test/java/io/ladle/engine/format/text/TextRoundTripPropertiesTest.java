package io.ladle.engine.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.engine.batch.BadValueException;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.plan.TextFormat;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.statistics.Statistics;

class TextRoundTripPropertiesTest {
  @Provide
  Arbitrary<List<List<String>>> tables() {
    Arbitrary<String> value =
        Arbitraries.of(
                "a", "N", "null", ",", "\t", "|", "þ", "ÿ", "\"", "'", "\\", "\n", "\r", " ", "\1",
                "\ufeff", "👑")
            .list()
            .ofMaxSize(3)
            .map(parts -> String.join("", parts))
            .injectNull(0.15);
    return Arbitraries.integers()
        .between(1, 3)
        .flatMap(width -> value.list().ofSize(width).list().ofMinSize(1).ofMaxSize(4));
  }

  @Provide
  Arbitrary<TextFormat> formats() {
    return Combinators.combine(
            Arbitraries.of(',', '\t', '\1', 'þ'),
            Arbitraries.of('\n', '|'),
            Arbitraries.of(TextFormat.NONE, '"', '\''),
            Arbitraries.of(TextFormat.NONE, '\\', '"'),
            Arbitraries.of(true, false),
            Arbitraries.of("null", "\\N", ""))
        .as(
            (field, record, quote, escape, all, nullText) ->
                TextFormat.delimited()
                    .fieldSeparator(field)
                    .recordSeparator(record)
                    .quote(quote)
                    .escape(escape)
                    .quoteAll(all)
                    .nullString(nullText)
                    .build());
  }

  @Property(tries = 30_000, seed = "1")
  void anyFormatRoundTripsOrRefuses(
      @ForAll("formats") TextFormat format,
      @ForAll("tables") List<List<String>> rows,
      @ForAll @IntRange(min = 4, max = 40) int batchBytes)
      throws IOException {
    Statistics.coverage(check -> check.check(true).percentage(share -> share > 40));
    byte[] file;
    try {
      file = TextFiles.write(format, textColumns(rows), rows);
    } catch (BadValueException refused) {
      Statistics.collect(false);
      return;
    }
    Statistics.collect(true);
    assertThat(
            TextFiles.read(format, textColumns(rows), new ByteArrayInputStream(file), batchBytes))
        .isEqualTo(rows);
  }

  @Property(tries = 10_000, seed = "2")
  void theDefaultFormatNeverRefuses(
      @ForAll("tables") List<List<String>> rows,
      @ForAll @IntRange(min = 4, max = 40) int batchBytes)
      throws IOException {
    for (TextFormat.Builder builder :
        List.of(
            TextFormat.csv(),
            TextFormat.csv().nullString(""),
            TextFormat.csv().nullString("\\N"))) {
      TextFormat format = builder.build();
      byte[] file = TextFiles.write(format, textColumns(rows), rows);
      assertThat(
              TextFiles.read(format, textColumns(rows), new ByteArrayInputStream(file), batchBytes))
          .isEqualTo(rows);
    }
  }

  @Property(tries = 20_000, seed = "3")
  void doublesAreLaidOutAsJavaDoes(
      @ForAll long bits, @ForAll @IntRange(min = -12, max = 12) int power) throws IOException {
    for (double value :
        new double[] {Double.longBitsToDouble(bits), (bits % 1000) * Math.pow(10, power)}) {
      String java = Double.toString(value);
      List<String> spellings = new ArrayList<>(List.of(java));
      if (Double.isFinite(value) && value != 0) {
        spellings.add(new BigDecimal(java).stripTrailingZeros().toPlainString());
        spellings.add(new BigDecimal(java).toEngineeringString().toLowerCase(Locale.ROOT));
      }
      for (String spelling : spellings) {
        assertThat(
                TextFiles.write(
                    TextFormat.csv().build(),
                    TextFiles.columns(DataType.DOUBLE),
                    List.of(List.of(spelling))))
            .asString(UTF_8)
            .isEqualTo(java + "\n");
      }
    }
  }

  @Example
  void doublesHaveJavasDigitsWhereADatabaseGivesFewer() throws IOException {
    List<String> fewest =
        List.of("2e23", "-1.4411518807585587e17", "5e-324", "5.684341886080802e-14");
    assertThat(
            TextFiles.write(
                TextFormat.csv().build(),
                TextFiles.columns(DataType.DOUBLE),
                fewest.stream().map(List::of).toList()))
        .asString(UTF_8)
        .isEqualTo(
            fewest.stream()
                .map(text -> Double.parseDouble(text) + "\n")
                .collect(Collectors.joining()));
  }

  private static List<Column> textColumns(List<List<String>> rows) {
    return TextFiles.columns(
        Collections.nCopies(rows.get(0).size(), DataType.TEXT).toArray(DataType[]::new));
  }
}
