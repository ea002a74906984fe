package io.ladle.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A whole table to text. */
record Import(Table table, RowDigest source, boolean gzip) implements Transfer {
  @Override
  public String tool() {
    return "import";
  }

  @Override
  public List<String> flags(Path target) {
    List<String> flags =
        new ArrayList<>(List.of("--table", table.name(), "--target-dir", target.toString()));
    if (gzip) {
      flags.add("-z");
    }
    return flags;
  }

  @Override
  public Delivery afterRun(Path target, Spelling spelling) throws IOException {
    TextFolder output = new TextFolder(target, gzip);
    return new Delivery(output.digest(spelling, table.columns().size()), output.bytes());
  }
}
