package io.ladle.bench;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/** One group of rows in the report. */
record Case(String name, Setup setup) {
  static final List<Case> ALL =
      List.of(
          new Case("import", data -> data.importOf("lineitem", Integer.MAX_VALUE, false)),
          new Case("import-gzip", data -> data.importOf("lineitem", Integer.MAX_VALUE, true)),
          new Case("export", data -> data.export(true)),
          new Case("export-no-infile", data -> data.export(false)),
          new Case("import-nine-rows", data -> data.importOf("nine_rows", 9, false)));

  interface Setup {
    Transfer prepare(Fixtures data) throws IOException, SQLException;
  }
}
