package io.ladle.engine.hive;

import io.ladle.engine.LadleException;
import io.ladle.engine.LadleException.Kind;
import io.ladle.engine.Names;
import io.ladle.engine.Remedy;
import io.ladle.engine.plan.Login;
import java.io.IOException;
import java.net.UnknownHostException;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** One session with HiveServer2, opened when it is first needed. Threads take turns at it. */
public final class HiveClient implements AutoCloseable {
  private static final String DRIVER = "io.ladle.hive.ThinDriver";
  private static final int NO_SUCH_TABLE = 10001;
  private static final int NO_SUCH_PARTITION = 10006;
  private static final int NO_SUCH_DATABASE = 10072;

  /** A load balancer or the server may have dropped a session that was idle during a long copy. */
  private static final long IDLE_NANOS = TimeUnit.MINUTES.toNanos(1);

  private final Optional<Login> login;
  private final ClassLoader drivers;
  private @Nullable Connection connection;
  private long lastUse;
  private int version;

  public HiveClient(Optional<Login> login, ClassLoader drivers) {
    this.login = login;
    this.drivers = drivers;
  }

  boolean hasAddress() {
    return login.isPresent();
  }

  /** Logs in now, so that it may happen beside other work. */
  public synchronized Connection connection() {
    if (connection != null && System.nanoTime() - lastUse > IDLE_NANOS) {
      close();
    }
    if (connection == null) {
      connection =
          logIn(
              login.orElseThrow(
                  () ->
                      LadleException.usage(
                          "The address of HiveServer2 is not known.", Remedy.GIVE_HIVE_URL)));
    }
    lastUse = System.nanoTime();
    return connection;
  }

  private Connection logIn(Login address) {
    // With no host, the driver would start a Hive of its own.
    if (!address.url().matches("(?s)jdbc:hive2://[^/;?#].*")) {
      throw LadleException.usage(
          "Hive's URL is as in jdbc:hive2://host:10000/database, and not " + address + ".",
          Remedy.CHECK_HIVE_URL);
    }
    try {
      Properties properties = new Properties();
      properties.put("user", UserGroupInformation.getCurrentUser().getShortUserName());
      properties.putAll(address.properties());
      return Class.forName(DRIVER, true, drivers)
          .asSubclass(Driver.class)
          .getConstructor()
          .newInstance()
          .connect(address.url(), properties);
    } catch (ReflectiveOperationException e) {
      throw new LadleException(
          Kind.USAGE, "ladle-hive-jdbc.jar is missing beside ladle.jar.", null, e);
    } catch (SQLException | IOException e) {
      Throwable root = ExceptionUtils.getRootCause(e);
      throw new LadleException(
          Kind.RETRYABLE,
          "Cannot connect to Hive at "
              + address
              + ": "
              + (root instanceof UnknownHostException ? "unknown host " : "")
              + LadleException.firstLine(root),
          Remedy.CHECK_HIVE_URL,
          e);
    }
  }

  /** Returns the server's major version. */
  synchronized int version() {
    try {
      if (version == 0) {
        version =
            Math.max(
                3,
                NumberUtils.toInt(
                    StringUtils.substringBefore(
                        connection().getMetaData().getDatabaseProductVersion(), ".")));
      }
      return version;
    } catch (SQLException e) {
      throw failure("tell its version", e);
    }
  }

  synchronized List<String[]> query(String sql) throws SQLException {
    try (Statement statement = connection().createStatement()) {
      List<String[]> rows = new ArrayList<>();
      if (statement.execute(sql)) {
        ResultSet result = statement.getResultSet();
        int columns = result.getMetaData().getColumnCount();
        while (result.next()) {
          String[] row = new String[columns];
          for (int i = 0; i < columns; i++) {
            row[i] = result.getString(i + 1);
          }
          rows.add(row);
        }
      }
      return rows;
    } finally {
      lastUse = System.nanoTime();
    }
  }

  /** {@code attempt} reads like "create the table t". Returns the first column of any result. */
  List<String> execute(String attempt, String sql) {
    try {
      return query(sql).stream().map(row -> row[0]).collect(Collectors.toList());
    } catch (SQLException e) {
      throw failure(attempt, e);
    }
  }

  static LadleException failure(String attempt, SQLException cause) {
    boolean refused = StringUtils.startsWith(cause.getSQLState(), "42");
    return new LadleException(
        refused ? Kind.USAGE : Kind.RETRYABLE,
        "Hive cannot " + attempt + ": " + reason(cause),
        null,
        cause);
  }

  static String reason(SQLException failure) {
    return LadleException.firstLine(failure)
        .replaceFirst("^.*?FAILED: (\\w+Exception )?(\\[Error \\d+\\]: )?", "");
  }

  Optional<HiveTable> find(Optional<String> database, String table) {
    try {
      return Optional.of(
          HiveTable.parse(table, query("DESCRIBE FORMATTED " + HiveSql.table(database, table))));
    } catch (SQLException e) {
      if (e.getErrorCode() == NO_SUCH_TABLE || e.getErrorCode() == NO_SUCH_DATABASE) {
        return Optional.empty();
      }
      throw failure("describe the table " + table, e);
    }
  }

  HiveTable describe(Optional<String> database, String table) {
    return find(database, table)
        .orElseThrow(
            () -> {
              List<String> tables =
                  execute(
                      "list its tables",
                      "SHOW TABLES" + database.map(name -> " IN " + HiveSql.name(name)).orElse(""));
              return LadleException.usage(
                  "Hive has no table "
                      + table
                      + database.map(name -> " in " + name).orElse("")
                      + "."
                      + Names.suggestion(table, tables));
            });
  }

  Optional<HiveTable> find(HiveTable table, Partition partition) {
    try {
      return Optional.of(
          table.complete(
              HiveTable.parse(
                  table.name(),
                  query("DESCRIBE FORMATTED " + table.quotedName() + partition.clause()))));
    } catch (SQLException e) {
      if (e.getErrorCode() == NO_SUCH_PARTITION) {
        return Optional.empty();
      }
      throw failure("describe the partition " + partition.name() + " of " + table, e);
    }
  }

  /** Returns the partitions that have these values. */
  List<Partition> partitions(HiveTable table, Partition some) {
    return execute("list the partitions of " + table, "SHOW PARTITIONS " + table.quotedName())
        .stream()
        .map(Partition::named)
        .filter(partition -> partition.values().entrySet().containsAll(some.values().entrySet()))
        .collect(Collectors.toList());
  }

  boolean hasRows(String quotedTable, String filter) {
    return !execute("read " + quotedTable, "SELECT 1 FROM " + quotedTable + filter + " LIMIT 1")
        .isEmpty();
  }

  @Override
  public synchronized void close() {
    try {
      if (connection != null) {
        connection.close();
      }
    } catch (SQLException e) {
      // The server ends a session whose connection is gone.
    }
    connection = null;
  }
}
