package io.ladle.bench;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;

/** How a tool writes a row as a line of text. */
interface Spelling {
  List<String> fields(String line, int columns);

  /** Nothing is quoted, so only the last column may hold the delimiter. */
  static Spelling bare(char delimiter) {
    return (line, columns) -> Splitter.on(delimiter).limit(columns).splitToList(line);
  }

  /** Commas, and a quote that is doubled within a quoted value. */
  static Spelling quoted(char quote) {
    return (line, columns) -> {
      List<String> fields = new ArrayList<>(columns);
      StringBuilder field = new StringBuilder();
      boolean inQuotes = false;
      for (int i = 0; i < line.length(); i++) {
        char next = line.charAt(i);
        if (next == quote) {
          if (!inQuotes && i > 0 && line.charAt(i - 1) == quote) {
            field.append(quote);
          }
          inQuotes = !inQuotes;
        } else if (next == ',' && !inQuotes) {
          fields.add(field.toString());
          field.setLength(0);
        } else {
          field.append(next);
        }
      }
      if (inQuotes) {
        throw new BenchmarkFailure("A quote is not closed in: " + line);
      }
      fields.add(field.toString());
      return fields;
    };
  }
}
