package io.ladle.engine.transfer;

import io.ladle.testkit.MariaDbServer;
import io.ladle.testkit.TestDatabase;

class MariaDbIncrementalTest extends IncrementalContract {
  @Override
  TestDatabase newDatabase() throws Exception {
    return MariaDbServer.shared().newDatabase();
  }
}
