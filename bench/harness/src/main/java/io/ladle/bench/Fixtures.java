package io.ladle.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts in place the server and the data that a case needs, the first time that one does. */
final class Fixtures {
  private static final int EXPORT_ROWS_AT_SCALE_1 = 1_500_000;

  private record Loaded(Database database, Table table) {}

  private final Workspace workspace;
  private final double scale;
  private final boolean tls;
  private final Map<Loaded, RowDigest> loaded = new HashMap<>();
  private @Nullable MySqlDatabase mysql;
  private @Nullable PostgresDatabase postgres;

  Fixtures(Workspace workspace, double scale, boolean tls) {
    this.workspace = workspace;
    this.scale = scale;
    this.tls = tls;
  }

  MySqlDatabase mysql() throws IOException, InterruptedException, SQLException {
    if (mysql == null) {
      mysql = new MySqlDatabase(workspace, megabytes(), tls);
    }
    return mysql;
  }

  PostgresDatabase postgres() throws IOException, InterruptedException, SQLException {
    if (postgres == null) {
      postgres = new PostgresDatabase(workspace, megabytes());
    }
    return postgres;
  }

  /** Scale 1 takes about 1 GB in either server, and an export a quarter of that again. */
  private long megabytes() {
    return 256 + Math.round(2048 * scale);
  }

  Import lineitem(Database database, Import.Format format) throws IOException, SQLException {
    return importOf(database, "lineitem", Integer.MAX_VALUE, format);
  }

  /** Returns the import of a table that holds {@code lineitem}'s first rows, up to a limit. */
  Import importOf(Database database, String name, int limit, Import.Format format)
      throws IOException, SQLException {
    Table table = Lineitem.table(name);
    RowDigest source = loaded.get(new Loaded(database, table));
    if (source == null) {
      Path file = workspace.root().resolve(name);
      source = Lineitem.write(file, scale, limit);
      database.create(table);
      database.load(table, file);
      Files.delete(file);
      database.digest(table).requireSameAs(source, "Loading " + name);
      loaded.put(new Loaded(database, table), source);
    }
    return new Import(database, table, source, format);
  }

  Export export(Database database, boolean localInfile) throws IOException {
    // One file, which Sqoop cuts into even splits; several it would group unevenly.
    TextFolder input = new TextFolder(workspace.newFolder(), false);
    int rows = Math.toIntExact(Math.round(EXPORT_ROWS_AT_SCALE_1 * scale));
    RowDigest source = Lineitem.write(input.path().resolve("part-m-00000"), scale, rows);
    return new Export(input, source, database, Lineitem.table("exported"), localInfile);
  }
}
