package io.ladle.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** Text to a new, empty table. */
record Export(
    TextFolder input, RowDigest source, Database database, Table table, boolean localInfile)
    implements Transfer {
  @Override
  public String tool() {
    return "export";
  }

  @Override
  public List<String> flags(Path target) {
    return List.of(
        "--table",
        table.name(),
        "--export-dir",
        input.path().toString(),
        "--input-fields-terminated-by",
        String.valueOf(Lineitem.DELIMITER));
  }

  @Override
  public void beforeRun() throws SQLException {
    if (database instanceof MySqlDatabase mysql) {
      mysql.allowLocalInfile(localInfile);
    }
    database.create(table);
  }

  @Override
  public Delivery afterRun(Path target, Spelling spelling) throws IOException, SQLException {
    RowDigest arrived = database.digest(table);
    // Dropped at once, so that its dirty pages are not written on the next tool's time.
    database.drop(table);
    return new Delivery(arrived, input.bytes());
  }
}
