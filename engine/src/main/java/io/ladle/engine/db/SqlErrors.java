package io.ladle.engine.db;

import io.ladle.engine.LadleException;
import io.ladle.engine.LadleException.Kind;
import io.ladle.engine.Remedy;
import io.ladle.engine.plan.Login;
import java.io.IOException;
import java.net.UnknownHostException;
import java.sql.SQLException;
import java.util.Arrays;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Sorts a driver's exceptions by what the user can do about them. */
public final class SqlErrors {
  private SqlErrors() {}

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
    return Arrays.asList("01", "22", "23", "44", "45").contains(stateClass(failure));
  }

  public static boolean isLostConnection(SQLException failure) {
    return stateClass(failure).equals("08")
        || ExceptionUtils.getRootCause(failure) instanceof IOException;
  }

  /** Whether the database itself answered that it rolled the transaction back. */
  public static boolean isRollback(SQLException failure) {
    return isAboutData(failure)
        || (stateClass(failure).equals("40") && !"40003".equals(failure.getSQLState()));
  }

  public static String reason(SQLException failure) {
    // A batch's own message only says that the next one has the reason.
    SQLException next = failure.getNextException();
    return StringUtils.removeEnd(
        LadleException.firstLine(next == null ? failure : next), "; SQL statement:");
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
