package io.ladle.engine.transfer;

import io.ladle.engine.Cancellation;
import io.ladle.engine.LadleException;
import io.ladle.engine.Progress;
import io.ladle.engine.Report;
import io.ladle.engine.db.Database;
import io.ladle.engine.db.DbColumn;
import io.ladle.engine.db.Dialect;
import io.ladle.engine.db.JdbcDialect;
import io.ladle.engine.db.Session;
import io.ladle.engine.db.SqlErrors;
import io.ladle.engine.db.mysql.MariaDbDialect;
import io.ladle.engine.db.mysql.MySqlDialect;
import io.ladle.engine.db.postgresql.PostgresDialect;
import io.ladle.engine.hive.HiveOutput;
import io.ladle.engine.merge.DirectoryMerge;
import io.ladle.engine.plan.ExportPlan;
import io.ladle.engine.plan.ImportPlan;
import io.ladle.engine.plan.Login;
import io.ladle.engine.plan.MergePlan;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;

/** The engine's front door: runs one plan. Every expected failure is a {@link LadleException}. */
public final class Engine {
  private final Configuration configuration;
  private final Progress progress;
  private final Cancellation cancellation = new Cancellation();
  private volatile boolean stopped;

  /** Files are reached through the configuration, and JDBC drivers through its class loader. */
  public Engine(Configuration configuration, Progress progress) {
    this.configuration = configuration;
    this.progress = progress;
  }

  /**
   * Imports tables side by side, and publishes none until all are copied. The first plan's login
   * and limit on connections hold for all.
   */
  public List<Report> run(List<ImportPlan> plans) {
    if (plans.isEmpty()) {
      return Collections.emptyList();
    }
    try (Run run = start(plans.get(0).login(), plans.get(0).hiveLogin())) {
      return unlessStopped(() -> Import.run(plans, run));
    }
  }

  public Report run(ExportPlan plan) {
    try (Run run = start(plan.login(), plan.hiveLogin())) {
      return unlessStopped(new Export(plan, run)::run);
    }
  }

  /** Checks every value as the import would, changes nothing, and returns the number of rows. */
  public long tryOut(ImportPlan plan) {
    return run(Collections.singletonList(plan.asTrial())).get(0).rows();
  }

  /** The same for an export. What only the database refuses, such as a taken key, goes unseen. */
  public long tryOut(ExportPlan plan) {
    try (Run run = start(plan.login(), plan.hiveLogin())) {
      return new Export(plan, run).tryOut();
    }
  }

  public Report run(MergePlan plan) {
    // A stop must wait for the staged files to be removed.
    cancellation.onCancel(() -> {});
    return unlessStopped(new DirectoryMerge(plan, configuration, progress, cancellation)::run);
  }

  /** Creates the Hive table that an import would, with no rows. */
  public Report createHiveTable(ImportPlan plan) {
    try (Run run = start(plan.login(), plan.hiveLogin());
        Session session = run.database.connect()) {
      Selection selection = new Selection(plan, run.dialect, session.connection());
      return HiveOutput.createTable(
          plan,
          DbColumn.columns(selection.columns()),
          selection.comments(session.connection()),
          run.hive,
          configuration,
          progress);
    } catch (SQLException e) {
      throw SqlErrors.of("Cannot read " + plan.source(), e);
    } catch (IOException e) {
      throw LadleException.of("Cannot create " + plan.destination(), e);
    }
  }

  /** Returns how many rows the statement changed, or nothing if it was a query. */
  public OptionalLong evaluate(Login login, String sql, Evaluation.Table result) {
    return Evaluation.run(sql, result, start(login));
  }

  public List<String> listDatabases(Login login) {
    Run run = start(login);
    return list(run, login, run.dialect::databases);
  }

  public List<String> listTables(Login login) {
    Run run = start(login);
    return list(run, login, run.dialect::tables);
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
  private <T> T unlessStopped(Supplier<T> transfer) {
    try {
      return transfer.get();
    } catch (LadleException e) {
      if (stopped && !e.kind().mayHaveChangedData()) {
        cancellation.throwIfCancelled();
      }
      throw e;
    }
  }

  private interface Listing {
    List<String> of(Connection connection) throws SQLException;
  }

  private static List<String> list(Run run, Login login, Listing listing) {
    try (Session session = run.database.connect()) {
      return listing.of(session.connection());
    } catch (SQLException e) {
      throw SqlErrors.of("Cannot list what " + login + " holds", e);
    }
  }

  private Run start(Login login) {
    return start(login, Optional.empty());
  }

  private Run start(Login login, Optional<Login> hiveLogin) {
    Database database =
        new Database(login, dialectOf(login), configuration.getClassLoader(), cancellation);
    return new Run(database, hiveLogin, configuration, progress, cancellation);
  }

  private static Dialect dialectOf(Login login) {
    if (login.url().startsWith("jdbc:postgresql:")) {
      return new PostgresDialect();
    }
    if (login.url().startsWith("jdbc:mariadb:")
        || login.driverClass().orElse("").startsWith("org.mariadb.")) {
      return new MariaDbDialect();
    }
    return login.url().startsWith("jdbc:mysql") ? new MySqlDialect() : new JdbcDialect();
  }
}
