package io.ladle.engine.db;

import io.ladle.engine.Background;
import io.ladle.engine.Cancellation;
import io.ladle.engine.LadleException;
import io.ladle.engine.Remedy;
import io.ladle.engine.plan.Login;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Queue;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Opens the connections of one run, and breaks them all when the run is cancelled. */
public final class Database {
  private static final int LOGIN_SECONDS = 30;
  private static final int CANCEL_MILLIS = 2000;

  private final Login login;
  private final Dialect dialect;
  private final Cancellation cancellation;
  private final Driver driver;
  private final Queue<Session> running = new ConcurrentLinkedQueue<>();

  public Database(Login login, Dialect dialect, ClassLoader drivers, Cancellation cancellation) {
    this.login = login;
    this.dialect = dialect;
    this.cancellation = cancellation;
    driver = findDriver(login, drivers);
    if (DriverManager.getLoginTimeout() == 0) {
      DriverManager.setLoginTimeout(LOGIN_SECONDS);
    }
  }

  private static Driver findDriver(Login login, ClassLoader loader) {
    try {
      Optional<String> named = login.driverClass();
      if (named.isPresent()) {
        return Class.forName(named.get(), true, loader)
            .asSubclass(Driver.class)
            .getConstructor()
            .newInstance();
      }
      for (Driver candidate : ServiceLoader.load(Driver.class, loader)) {
        if (candidate.acceptsURL(login.url())) {
          return candidate;
        }
      }
    } catch (ReflectiveOperationException | ClassCastException | SQLException e) {
      throw new LadleException(
          LadleException.Kind.USAGE,
          "Cannot load the JDBC driver " + login.driverClass().orElse("for " + login) + ".",
          Remedy.ADD_DRIVER,
          e);
    }
    throw LadleException.usage("No JDBC driver takes the URL " + login + ".", Remedy.ADD_DRIVER);
  }

  public Dialect dialect() {
    return dialect;
  }

  /** Returns a connection inside a transaction, which some drivers also need in order to stream. */
  public Session connect() throws SQLException {
    Session session = newSession();
    try {
      running.add(session);
      cancellation.onCancel(
          () -> {
            new Background<>(this::cancelStatements).endsWithin(CANCEL_MILLIS);
            session.abort();
          });
      dialect.startSession(session.connection(), login);
      if (login.readsUncommitted()) {
        session.connection().setTransactionIsolation(Connection.TRANSACTION_READ_UNCOMMITTED);
      }
      session.connection().setAutoCommit(false);
      return session;
    } catch (SQLException | RuntimeException e) {
      session.close();
      throw e;
    }
  }

  private Session newSession() throws SQLException {
    Connection connection = logIn();
    try {
      return dialect.sessionOf(connection);
    } catch (SQLException | RuntimeException e) {
      connection.close();
      throw e;
    }
  }

  /** Does so for all sessions at once, since YARN gives a killed container a quarter second. */
  private boolean cancelStatements() throws SQLException {
    List<Session> sessions = new ArrayList<>();
    for (Session session; (session = running.poll()) != null; ) {
      sessions.add(session);
    }
    List<Connection> other = new ArrayList<>();
    for (Session session : sessions) {
      session.cancelStatement(
          () -> {
            if (other.isEmpty()) {
              other.add(logIn());
            }
            return other.get(0);
          });
    }
    for (Connection connection : other) {
      connection.close();
    }
    return true;
  }

  private Connection logIn() {
    Properties properties = new Properties();
    properties.putAll(login.properties());
    properties.putAll(dialect.driverSettings());
    try {
      Connection connection = driver.connect(dialect.urlOf(login), properties);
      if (connection == null) {
        throw LadleException.usage(
            "The driver " + driver.getClass().getName() + " does not take the URL " + login + ".",
            Remedy.CHECK_ADDRESS);
      }
      return connection;
    } catch (SQLException e) {
      throw SqlErrors.ofLogin(login, e);
    }
  }
}
