package io.ladle.engine.transfer;

import io.ladle.testkit.TestDatabase;

/** A compressed connection is read through the driver's own rows, as an old driver's is. */
class MySqlPlainReadContractTest extends MySqlContractTest {
  @Override
  TestDatabase newDatabase() throws Exception {
    TestDatabase database = super.newDatabase();
    // With the settings that old Sqoop scripts carry, none of which may change a value.
    return database.at(
        database.url()
            + "?useCompression=true&tinyInt1isBit=false&characterEncoding=latin1"
            + "&zeroDateTimeBehavior=convertToNull&useCursorFetch=true&serverTimezone=Asia/Shanghai");
  }
}
