package io.ladle.engine.transfer;

import io.ladle.engine.db.Dialect;
import io.ladle.engine.db.mysql.MariaDbDialect;
import io.ladle.testkit.MariaDbServer;
import io.ladle.testkit.TestDatabase;

class MariaDbParallelReadTest extends MySqlParallelReadTest {
  @Override
  TestDatabase newDatabase() throws Exception {
    return MariaDbServer.shared().newDatabase();
  }

  @Override
  Dialect dialect() {
    return new MariaDbDialect();
  }
}
