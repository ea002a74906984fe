package io.ladle.engine.format.text;

import io.ladle.engine.LadleException;
import io.ladle.engine.Names;
import io.ladle.engine.batch.ByteVector;
import io.ladle.engine.batch.Excerpt;
import io.ladle.engine.plan.TextFormat;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Finds a header by the table's names, and with it how the file was saved. Data can be split in
 * many ways, but a header spells the names in only one.
 */
final class HeaderSearch {
  /** How much of a file's start is searched. */
  static final int HEAD_BYTES = 256 * 1024;

  private static final int MOST_TITLE_LINES = 20;
  private static final String SEPARATORS = ",;\t|";

  private HeaderSearch() {}

  /** Returns the format that fits the file, or {@code given} if no header is found. */
  static TextFormat fit(TextFormat given, byte[] head, List<String> names) throws IOException {
    // Only the default rules are open to a guess; delimiters that the user gave are kept.
    String separators =
        given.quotesHideNull() ? SEPARATORS : String.valueOf(given.fieldSeparator());
    for (int i = 0; i < separators.length(); i++) {
      Optional<TextFormat> found =
          search(given.toBuilder().fieldSeparator(separators.charAt(i)).build(), head, names);
      if (found.isPresent()) {
        return found.get();
      }
    }
    return given;
  }

  private static Optional<TextFormat> search(TextFormat format, byte[] head, List<String> names)
      throws IOException {
    List<List<String>> above = new ArrayList<>();
    try (RecordScanner records = new RecordScanner(new ByteArrayInputStream(head), "", format)) {
      records.fill(new ByteVector(), head.length + 1);
      while (above.size() <= MOST_TITLE_LINES && records.next()) {
        List<String> fields = records.names();
        long named =
            fields.stream().filter(field -> Names.indexOfStored(field, names) >= 0).count();
        if (named > 0 && (named >= 2 || names.size() == 1 || above.isEmpty())) {
          boolean spaced =
              fields.size() > 1 && format.quotesHideNull() && records.hasSpaceAfterEachSeparator();
          return above.stream().allMatch(line -> isTitle(line, fields.size()))
              ? Optional.of(
                  format.toBuilder().titleRecords(above.size()).spaceAfterSeparator(spaced).build())
              : Optional.empty();
        }
        above.add(fields);
      }
      return Optional.empty();
    } catch (LadleException notThisSeparator) {
      return Optional.empty();
    }
  }

  /** Whether a line cannot be a row: a spreadsheet pads a title with empty fields. */
  private static boolean isTitle(List<String> line, int columns) {
    long filled = line.stream().filter(field -> !field.isEmpty()).count();
    return filled == 0 || (line.size() < columns && filled <= 2) || (filled == 1 && columns > 2);
  }

  /** Returns what differs from the format that was given, for the summary. */
  static List<String> findings(TextFormat given, TextFormat found) {
    List<String> findings = new ArrayList<>();
    if (found.fieldSeparator() != given.fieldSeparator() || found.spaceAfterSeparator()) {
      String separator = found.fieldSeparator() + (found.spaceAfterSeparator() ? " " : "");
      findings.add(
          "A header showed that its fields are separated by " + Excerpt.of(separator) + ".");
    }
    if (found.titleRecords() > 0) {
      findings.add("Lines above a header that were passed over: " + found.titleRecords() + ".");
    }
    return findings;
  }
}
