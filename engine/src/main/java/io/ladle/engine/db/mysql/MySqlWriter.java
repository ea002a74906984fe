package io.ladle.engine.db.mysql;

import io.ladle.engine.Remedy;
import io.ladle.engine.batch.BadValueException;
import io.ladle.engine.batch.ByteVector;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.db.DbColumn;
import io.ladle.engine.db.RowWriter;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/** What the two ways of writing share: MySQL's escapes, and that any warning is a failure. */
abstract class MySqlWriter implements RowWriter {
  /** Says that a replica may not get the same rows, which is no fault of any row. */
  private static final int UNSAFE_FOR_BINARY_LOG = 1592;

  private static final Pattern SHORT_YEAR = Pattern.compile("0*[1-9]\\d?");

  /** What follows a backslash for each byte that needs one. */
  private static final byte[] ESCAPES = new byte[256];

  static {
    ESCAPES[0] = '0';
    ESCAPES['\t'] = 't';
    ESCAPES['\n'] = 'n';
    ESCAPES['\''] = '\'';
    ESCAPES['\\'] = '\\';
  }

  final Statement statement;
  final int[] inserted;
  final MySqlType[] types;
  final ByteVector out = new ByteVector();
  private final List<DbColumn> columns;

  MySqlWriter(Connection connection, List<DbColumn> columns, int[] inserted) throws SQLException {
    this.columns = columns;
    this.inserted = inserted;
    types = columns.stream().map(column -> (MySqlType) column.mapping()).toArray(MySqlType[]::new);
    statement = connection.createStatement();
    statement.setEscapeProcessing(false);
  }

  @Override
  public final void write(ColumnBatch batch, int from, int to) throws SQLException {
    for (int column : inserted) {
      // MySQL replaces these values without even a warning.
      if (types[column] == MySqlType.YEAR) {
        refuse(
            from,
            to,
            column,
            "is not a year of four digits",
            row -> isShortYear(batch, row, column));
      } else if (types[column] == MySqlType.BITS) {
        refuse(
            from,
            to,
            column,
            "is negative",
            row ->
                !batch.isNull(row, column)
                    && batch.bytes().array()[batch.start(row, column)] == '-');
      } else if (types[column] == MySqlType.TIMESTAMP && columns.get(column).column().required()) {
        refuse(from, to, column, "is not allowed there", row -> batch.isNull(row, column));
      }
    }
    send(batch, from, to);
  }

  abstract void send(ColumnBatch batch, int from, int to) throws SQLException;

  private static void refuse(int from, int to, int column, String problem, IntPredicate isBad) {
    for (int row = from; row < to; row++) {
      if (isBad.test(row)) {
        throw new BadValueException(row, column, problem, Remedy.CORRECT_INPUT);
      }
    }
  }

  private static boolean isShortYear(ColumnBatch batch, int row, int column) {
    return !batch.isNull(row, column) && SHORT_YEAR.matcher(batch.string(row, column)).matches();
  }

  /** Appends a cell that is not NULL, with no quotes. Binary goes as hexadecimal. */
  final void appendCell(ColumnBatch batch, int row, int column) {
    byte[] data = batch.bytes().array();
    int run = batch.start(row, column);
    int end = run + batch.length(row, column);
    if (types[column].type() == DataType.BINARY) {
      out.reserve(2L * (end - run));
      while (run < end) {
        out.appendHex(data[run++]);
      }
    } else if (types[column].type() == DataType.TEXT) {
      for (int i = run; i < end; i++) {
        byte escape = ESCAPES[data[i] & 0xff];
        if (escape != 0) {
          out.append(data, run, i - run);
          out.append('\\');
          out.append(escape);
          run = i + 1;
        }
      }
    }
    out.append(data, run, end - run);
  }

  /** Runs a statement that must store exactly this many rows, exactly as they are. */
  final void execute(String sql, int rows) throws SQLException {
    int stored;
    try {
      stored = statement.executeUpdate(sql);
    } catch (SQLException e) {
      // "Incorrect string value" and its like carry the general SQLSTATE.
      throw "HY000".equals(e.getSQLState()) ? new SQLDataException(e.getMessage(), "22000", e) : e;
    }
    int unexplained;
    try (ResultSet count = statement.executeQuery("SHOW COUNT(*) WARNINGS")) {
      count.next();
      unexplained = count.getInt(1);
    }
    if (unexplained > 0) {
      try (ResultSet warnings = statement.executeQuery("SHOW WARNINGS")) {
        while (warnings.next()) {
          if (warnings.getInt("Code") != UNSAFE_FOR_BINARY_LOG) {
            throw new SQLDataException(warnings.getString("Message"), "22000");
          }
          unexplained--;
        }
      }
    }
    if (stored != rows || unexplained > 0) {
      throw new SQLDataException(
          "The server stored "
              + stored
              + " of "
              + rows
              + " rows, with "
              + unexplained
              + " warnings",
          "22000");
    }
  }

  @Override
  public final void close() throws SQLException {
    statement.close();
  }
}
