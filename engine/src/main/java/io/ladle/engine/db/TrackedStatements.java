package io.ladle.engine.db;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Cancels by plain JDBC, which takes knowing the statements that a connection has made. */
final class TrackedStatements implements InvocationHandler, Canceller {
  private final Connection connection;
  private final Set<Statement> made =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private TrackedStatements(Connection connection) {
    this.connection = connection;
  }

  static Session sessionOf(Connection connection) {
    TrackedStatements tracker = new TrackedStatements(connection);
    Object tracked =
        Proxy.newProxyInstance(
            TrackedStatements.class.getClassLoader(), new Class<?>[] {Connection.class}, tracker);
    return new Session((Connection) tracked, tracker);
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments)
      throws Throwable {
    try {
      Object result = method.invoke(connection, arguments);
      if (result instanceof Statement) {
        made.add((Statement) result);
      }
      return result;
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }

  @Override
  public void cancel(Supplier<Connection> other) throws SQLException {
    for (Statement statement : new ArrayList<>(made)) {
      if (!statement.isClosed()) {
        statement.cancel();
      }
    }
  }
}
