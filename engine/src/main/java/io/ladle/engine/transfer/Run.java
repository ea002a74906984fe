package io.ladle.engine.transfer;

import io.ladle.engine.Cancellation;
import io.ladle.engine.Progress;
import io.ladle.engine.db.Database;
import io.ladle.engine.db.Dialect;
import org.apache.hadoop.conf.Configuration;

/** What the parts of one run share. */
final class Run {
  final Database database;
  final Dialect dialect;
  final Configuration configuration;
  final Progress progress;
  final Cancellation cancellation;

  Run(
      Database database,
      Configuration configuration,
      Progress progress,
      Cancellation cancellation) {
    this.database = database;
    this.dialect = database.dialect();
    this.configuration = configuration;
    this.progress = progress;
    this.cancellation = cancellation;
  }
}
