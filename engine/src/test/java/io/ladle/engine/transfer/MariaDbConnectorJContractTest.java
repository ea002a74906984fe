package io.ladle.engine.transfer;

import io.ladle.testkit.TestDatabase;

/** MariaDB through MySQL's driver, as Sqoop's scripts reach it. */
class MariaDbConnectorJContractTest extends MariaDbContractTest {
  @Override
  TestDatabase newDatabase() throws Exception {
    TestDatabase database = super.newDatabase();
    return database.at(database.url().replace("jdbc:mariadb:", "jdbc:mysql:"));
  }
}
