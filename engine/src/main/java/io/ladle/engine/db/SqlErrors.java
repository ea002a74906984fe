package io.ladle.engine.db;

import io.ladle.engine.LadleException;
import io.ladle.engine.LadleException.Kind;
import io.ladle.engine.Remedy;
import io.ladle.engine.plan.Login;
import java.io.IOException;
import java.net.UnknownHostException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Sorts a driver's exceptions by what the user can do about them. */
public final class SqlErrors {
  /** MySQL's refusals of a value that carry the general SQLSTATE, such as "Incorrect string". */
  private static final List<Integer> MYSQL_VALUE_ERRORS =
      Arrays.asList(1364, 1366, 1369, 1526, 3819);

  private static final int MARIADB_STATEMENT_TIMEOUT = 1969;

  /** The parts of PostgreSQL's errors that follow the first line. */
  private static final Pattern DETAIL = Pattern.compile("\n  Detail: (.*)");

  private static final Pattern COPY_COLUMN = Pattern.compile("COPY .*?, line \\d+, column (.+?): ");

  private SqlErrors() {}

  /** Returns the failure for a row that the database took with no error, yet did not store. */
  public static SQLException notStored() {
    return new SQLDataException("a trigger or a rule kept the row out of the table", "22000");
  }

  static LadleException ofLogin(Login login, SQLException failure) {
    if (stateClass(failure).equals("28")) {
      return new LadleException(
          Kind.USAGE,
          "The database at " + login + " refused the login: " + reason(failure),
          Remedy.CHECK_LOGIN,
          failure);
    }
    String attempt = "Cannot connect to " + login + ": ";
    Throwable root = ExceptionUtils.getRootCause(failure);
    if (root instanceof IOException) {
      String cause =
          root instanceof UnknownHostException
              ? "unknown host " + root.getMessage()
              : LadleException.firstLine(root);
      return new LadleException(Kind.RETRYABLE, attempt + cause, Remedy.CHECK_ADDRESS, failure);
    }
    return new LadleException(kindOf(failure), attempt + reason(failure), null, failure);
  }

  /** {@code attempt} reads like "Cannot read table t". */
  public static LadleException of(String attempt, SQLException failure) {
    return new LadleException(kindOf(failure), attempt + ": " + reason(failure), null, failure);
  }

  /** Whether the database turned down a row's values, as opposed to the statement or the link. */
  public static boolean isAboutData(SQLException failure) {
    // Warnings, data errors, constraints, check options and triggers' signals.
    return Arrays.asList("01", "22", "23", "44", "45", "P0").contains(stateClass(failure))
        || ("HY000".equals(failure.getSQLState())
            && MYSQL_VALUE_ERRORS.contains(failure.getErrorCode()));
  }

  public static boolean isLostConnection(SQLException failure) {
    return stateClass(failure).equals("08")
        || ExceptionUtils.getRootCause(failure) instanceof IOException;
  }

  /** Whether the connection was lost or killed, so that another might do the same work. */
  public static boolean isDropped(SQLException failure) {
    // PostgreSQL's words for a killed session and a stopping server; then MySQL's and MariaDB's.
    return isLostConnection(failure)
        || (StringUtils.equalsAny(failure.getSQLState(), "57P01", "57P02", "70100")
            && failure.getErrorCode() != MARIADB_STATEMENT_TIMEOUT);
  }

  /** Whether the database itself answered that it rolled the transaction back. */
  public static boolean isRollback(SQLException failure) {
    return isAboutData(failure)
        || (stateClass(failure).equals("40") && !"40003".equals(failure.getSQLState()));
  }

  public static String reason(SQLException failure) {
    // A batch's own message only says that the next one has the reason.
    SQLException cause = ObjectUtils.defaultIfNull(failure.getNextException(), failure);
    String message = StringUtils.defaultString(cause.getMessage());
    Matcher column = COPY_COLUMN.matcher(message);
    Matcher detail = DETAIL.matcher(message);
    return LadleException.firstLine(cause)
            .replaceAll("^ERROR: |^\\(conn=\\d+\\) |; SQL statement:$", "")
        + (column.find() ? ", in column \"" + column.group(1) + "\"" : "")
        + (detail.find() ? ". " + StringUtils.abbreviate(detail.group(1), 200) : "");
  }

  private static Kind kindOf(SQLException failure) {
    if (isAboutData(failure)) {
      return Kind.DATA;
    }
    return Arrays.asList("0A", "21", "28", "3D", "3F", "42").contains(stateClass(failure))
        ? Kind.USAGE
        : Kind.RETRYABLE;
  }

  private static String stateClass(SQLException failure) {
    return StringUtils.left(StringUtils.defaultString(failure.getSQLState()), 2);
  }
}
