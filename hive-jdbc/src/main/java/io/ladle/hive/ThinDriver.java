package io.ladle.hive;

import org.apache.hive.jdbc.HiveDriver;

/** The driver under a name that stays. The jar keeps only the classes that this one reaches. */
public final class ThinDriver extends HiveDriver {
  public ThinDriver() {}
}
