package io.ladle.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;

/** Puts in place the data that a case needs. */
final class Fixtures {
  private static final int EXPORT_ROWS_AT_SCALE_1 = 1_500_000;

  private final Workspace workspace;
  private final Database database;
  private final double scale;
  private final Map<Table, RowDigest> loaded = new HashMap<>();

  Fixtures(Workspace workspace, Database database, double scale) {
    this.workspace = workspace;
    this.database = database;
    this.scale = scale;
  }

  /** Returns the import of a table that holds {@code lineitem}'s first rows, up to a limit. */
  Import importOf(String name, int limit, boolean gzip) throws IOException, SQLException {
    Table table = Lineitem.table(name);
    RowDigest source = loaded.get(table);
    if (source == null) {
      Path file = workspace.root().resolve(name);
      source = Lineitem.write(file, scale, limit);
      database.create(table);
      database.load(table, file);
      Files.delete(file);
      database.digest(table).requireSameAs(source, "Loading " + name);
      loaded.put(table, source);
    }
    return new Import(table, source, gzip);
  }

  Export export(boolean localInfile) throws IOException {
    // One file, which Sqoop cuts into even splits; several it would group unevenly.
    TextFolder input = new TextFolder(workspace.newFolder(), false);
    int rows = Math.toIntExact(Math.round(EXPORT_ROWS_AT_SCALE_1 * scale));
    RowDigest source = Lineitem.write(input.path().resolve("part-m-00000"), scale, rows);
    return new Export(input, source, database, Lineitem.table("exported"), localInfile);
  }
}
