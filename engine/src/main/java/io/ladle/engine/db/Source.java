package io.ladle.engine.db;

import java.util.Optional;

/** The rows that an import reads, as a dialect needs to know them. */
public interface Source {
  /** Empty for a query. */
  Optional<Table> table();

  /** The SQL that the user wrote for it, which may name further tables. */
  String usersSql();

  boolean isFiltered();

  /** Returns a query that ends in its WHERE clause. */
  Query select(String expressions);
}
