package io.ladle.engine.db;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** How a database lets several statements see one moment. */
public interface Snapshots {
  Snapshots NONE =
      (coordinator, readers, sources) -> {
        throw new Unavailable("Ladle cannot share a snapshot on this database");
      };

  /** A moment that readers hold. It lasts while their transactions do. */
  interface Snapshot {
    /** Whether a new connection can still be given it. */
    default boolean admitsMore() {
      return false;
    }

    default void admit(Connection reader) throws SQLException {
      throw new UnsupportedOperationException();
    }
  }

  /** Its message says why, as a clause. No reader is left in a transaction. */
  final class Unavailable extends Exception {
    private static final long serialVersionUID = 1L;

    public Unavailable(String reason) {
      super(reason);
    }
  }

  /**
   * Starts a transaction on each reader, all at one moment. The coordinator is good for nothing
   * else afterwards, and must stay open.
   */
  Snapshot share(Connection coordinator, List<Connection> readers, List<Source> sources)
      throws SQLException, Unavailable;
}
