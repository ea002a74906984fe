package io.ladle.engine.state;

import java.io.IOException;
import java.sql.SQLException;
import java.util.Optional;

/** What a watermark asks about the check column and its rows. */
public interface Check {
  String name();

  /** Returns the zone that the values are spelled in; empty if they have none. */
  String zone();

  /** Returns a value that came from outside as the column's own, or nothing for the start. */
  Optional<String> spelled(String typed);

  /** Reads the selected rows that have this value now. */
  TakenRows rowsAt(String value) throws IOException, SQLException;

  /**
   * Whether rows have no key, and values that may change, so that their count tells more surely.
   */
  boolean countsRows();
}
