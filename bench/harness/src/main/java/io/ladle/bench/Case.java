package io.ladle.bench;

import io.ladle.bench.Import.Format;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/** One group of rows in the report. */
record Case(String name, Setup setup) {
  static final List<Case> ALL =
      List.of(
          new Case("import", data -> data.lineitem(data.mysql(), Format.TEXT)),
          new Case("import-gzip", data -> data.lineitem(data.mysql(), Format.GZIP)),
          new Case("import-parquet", data -> data.lineitem(data.mysql(), Format.PARQUET)),
          new Case("import-orc", data -> data.lineitem(data.mysql(), Format.ORC)),
          new Case(
              "import-nine-rows", data -> data.importOf(data.mysql(), "nine_rows", 9, Format.TEXT)),
          new Case("export", data -> data.export(data.mysql(), true)),
          new Case("export-no-infile", data -> data.export(data.mysql(), false)),
          new Case("postgresql-import", data -> data.lineitem(data.postgres(), Format.TEXT)),
          new Case(
              "postgresql-import-parquet", data -> data.lineitem(data.postgres(), Format.PARQUET)),
          new Case("postgresql-export", data -> data.export(data.postgres(), false)));

  interface Setup {
    Transfer prepare(Fixtures data) throws IOException, InterruptedException, SQLException;
  }
}
