package io.ladle.engine.transfer;

import io.ladle.engine.Cancellation;
import io.ladle.engine.LadleException;
import io.ladle.engine.Progress;
import io.ladle.engine.Report;
import io.ladle.engine.db.Catalog;
import io.ladle.engine.db.Database;
import io.ladle.engine.db.Dialect;
import io.ladle.engine.db.JdbcDialect;
import io.ladle.engine.db.Session;
import io.ladle.engine.db.SqlErrors;
import io.ladle.engine.db.mysql.MySqlDialect;
import io.ladle.engine.plan.ExportPlan;
import io.ladle.engine.plan.ImportPlan;
import io.ladle.engine.plan.Login;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;

/** The engine's front door: runs one plan. Every expected failure is a {@link LadleException}. */
public final class Engine {
  private final Configuration configuration;
  private final Progress progress = new Progress();
  private final Cancellation cancellation = new Cancellation();
  private volatile boolean stopped;

  /** Files are reached through the configuration, and JDBC drivers through its class loader. */
  public Engine(Configuration configuration) {
    this.configuration = configuration;
  }

  public Report run(ImportPlan plan) {
    return unlessStopped(
        new Import(plan, database(plan.login()), configuration, progress, cancellation)::run);
  }

  public Report run(ExportPlan plan) {
    return unlessStopped(
        new Export(plan, database(plan.login()), configuration, progress, cancellation)::run);
  }

  public List<String> listDatabases(Login login) {
    return list(login, Catalog::databases);
  }

  public List<String> listTables(Login login) {
    return list(login, Catalog::tables);
  }

  public long rowsSoFar() {
    return progress.rows();
  }

  /**
   * Makes the run fail and clean up, unless it has started to publish. Any thread may call it.
   *
   * @return whether the caller should wait for the run to end
   */
  public boolean cancel() {
    stopped = true;
    return cancellation.cancel();
  }

  /** Reports a stop as such, and not as the broken connection that it causes. */
  private Report unlessStopped(Supplier<Report> transfer) {
    try {
      return transfer.get();
    } catch (LadleException e) {
      if (stopped) {
        cancellation.throwIfCancelled();
      }
      throw e;
    }
  }

  private interface Listing {
    List<String> of(Catalog catalog) throws SQLException;
  }

  private List<String> list(Login login, Listing listing) {
    try (Session session = database(login).connect()) {
      return listing.of(new Catalog(session.connection()));
    } catch (SQLException e) {
      throw SqlErrors.of("Cannot list what " + login + " holds", e);
    }
  }

  private Database database(Login login) {
    Dialect dialect = login.url().startsWith("jdbc:mysql") ? new MySqlDialect() : new JdbcDialect();
    return new Database(login, dialect, configuration.getClassLoader(), cancellation);
  }
}
