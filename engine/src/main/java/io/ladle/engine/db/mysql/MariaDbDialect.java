package io.ladle.engine.db.mysql;

import io.ladle.engine.plan.Login;
import java.util.Map;

/** The settings of MariaDB's own driver. Its server is written to as MySQL's is. */
public final class MariaDbDialect extends MySqlDialect {
  @Override
  public Map<String, String> driverSettings() {
    Map<String, String> settings = sharedDriverSettings();
    settings.putAll(MariaDbDriver.settings());
    return settings;
  }

  @Override
  public String urlOf(Login login) {
    return endingInSettings(super.urlOf(login));
  }
}
