package io.ladle.engine.db;

import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How one database type becomes a cell, and how such a cell goes back as a parameter. */
public interface TypeMapping {
  DataType type();

  /** Returns the expression that selects a column of this type exactly. */
  default String select(String quotedName) {
    return quotedName;
  }

  /** Returns the value in the spelling of {@link #type}, or as {@link #normalize} expects it. */
  byte @Nullable [] read(ResultSet result, int index) throws SQLException;

  /** Mends a column that was just read, where the database's spelling is not the batch's. */
  default void normalize(ColumnBatch batch, int column, Consumer<String> changed) {}

  /** Returns the expression through which a bound value goes into a column of this type. */
  default String placeholder() {
    return "?";
  }

  /** Returns a value as safely quoted SQL, where a {@link Query} is not to bind it. */
  default Optional<String> literal(byte[] value) {
    return Optional.empty();
  }

  void bind(PreparedStatement statement, int index, byte[] value) throws SQLException;

  default void bindNull(PreparedStatement statement, int index, int jdbcType) throws SQLException {
    statement.setNull(index, jdbcType);
  }

  /** Throws {@link BadValueException} for a value that the database would replace unannounced. */
  default void refuseSilentChanges(ColumnBatch batch, int index, Column column) {}

  /** Whether the database can sort and compare its values. */
  default boolean isOrdered() {
    return true;
  }
}
