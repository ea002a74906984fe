package io.ladle.engine.transfer;

import io.ladle.engine.Cancellation;
import io.ladle.engine.Progress;
import io.ladle.engine.db.Database;
import io.ladle.engine.db.Dialect;
import io.ladle.engine.hive.HiveClient;
import io.ladle.engine.plan.Login;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** What the parts of one run share. */
final class Run implements AutoCloseable {
  final Database database;
  final Dialect dialect;
  final HiveClient hive;
  final Configuration configuration;
  final Progress progress;
  final Cancellation cancellation;

  Run(
      Database database,
      Optional<Login> hiveLogin,
      Configuration configuration,
      Progress progress,
      Cancellation cancellation) {
    this.database = database;
    this.hive = new HiveClient(hiveLogin, configuration.getClassLoader());
    this.dialect = database.dialect();
    this.configuration = configuration;
    this.progress = progress;
    this.cancellation = cancellation;
  }

  @Override
  public void close() {
    hive.close();
  }
}
