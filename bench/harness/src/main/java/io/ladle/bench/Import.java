package io.ladle.bench;

import io.ladle.testkit.PyArrow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A whole table to files. */
record Import(Database database, Table table, RowDigest source, Format format) implements Transfer {
  enum Format {
    TEXT,
    GZIP,
    PARQUET,
    ORC;

    boolean isText() {
      return this == TEXT || this == GZIP;
    }

    String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Arrow's C++ readers share no code with any of the tools. Sqoop's dates are milliseconds. */
  private static final String TO_TEXT =
      """
      import pyarrow.csv, pyarrow.dataset
      with open(sys.argv[2], 'wb') as out:
        for batch in pyarrow.dataset.dataset(sys.argv[1], format='%s').to_batches():
          columns = [c.cast('timestamp[ms]').cast('date32') if name.endswith('date') and c.type == 'int64' else c
                     for name, c in zip(batch.schema.names, batch.columns)]
          pyarrow.csv.write_csv(pyarrow.table(columns, batch.schema.names), out,
              pyarrow.csv.WriteOptions(include_header=False, delimiter='%s', quoting_style='none'))
      """;

  @Override
  public String tool() {
    return "import";
  }

  @Override
  public List<String> flags(Path target) {
    List<String> flags =
        new ArrayList<>(List.of("--table", table.name(), "--target-dir", target.toString()));
    if (format != Format.TEXT) {
      flags.add(format == Format.GZIP ? "-z" : "--as-" + format.word() + "file");
    }
    return flags;
  }

  @Override
  public Delivery afterRun(Path target, Spelling spelling)
      throws IOException, InterruptedException {
    TextFolder output = new TextFolder(target, format == Format.GZIP);
    int columns = table.columns().size();
    if (format.isText()) {
      return new Delivery(output.digest(spelling, columns), output.bytes());
    }
    Path text = Files.createDirectory(target.resolveSibling("text"));
    PyArrow.run(TO_TEXT.formatted(format.word(), Lineitem.DELIMITER), target, text.resolve("rows"));
    return new Delivery(
        new TextFolder(text, false).digest(Spelling.bare(Lineitem.DELIMITER), columns),
        output.bytes());
  }
}
