package io.ladle.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** One job with its data in place, which any tool may be asked to do, any number of times. */
sealed interface Transfer permits Import, Export {
  /** What one run delivered: its rows, and the size of the files that it wrote or read. */
  record Delivery(RowDigest digest, long bytes) {}

  Database database();

  Table table();

  RowDigest source();

  /** Returns Sqoop's name for the tool. */
  String tool();

  /** Returns the job in Sqoop's flags; an import writes to the folder {@code target}. */
  List<String> flags(Path target);

  default void beforeRun() throws SQLException {}

  /** Reads back what a run delivered. */
  Delivery afterRun(Path target, Spelling spelling)
      throws IOException, InterruptedException, SQLException;
}
