package io.ladle.cli;

import io.ladle.engine.LadleException;
import io.ladle.engine.Remedy;
import io.ladle.engine.plan.Login;
import io.ladle.engine.transfer.Engine;
import io.ladle.engine.transfer.Evaluation;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Finds the metastore that Sqoop would use, and reads its table of jobs. */
final class Metastores {
  private static final String HSQLDB = "jdbc:hsqldb:";
  private static final String SITE = "sqoop-site.xml";
  private static final String AUTOCONNECT = SqoopProperties.METASTORE + "autoconnect.";
  private static final String ROOT_TABLE = "SQOOP_ROOT";
  private static final String DEFAULT_FILE = "metastore.db";

  private final Configuration configuration;
  private final Configuration site = new Configuration(false);
  private final Engine engine;
  private final Secrets secrets;

  Metastores(
      Configuration configuration,
      Map<String, String> environment,
      Engine engine,
      Secrets secrets) {
    this.configuration = configuration;
    this.engine = engine;
    this.secrets = secrets;
    String folder =
        environment.getOrDefault(
            "SQOOP_CONF_DIR",
            environment.containsKey("SQOOP_HOME") ? environment.get("SQOOP_HOME") + "/conf" : "");
    if (!folder.isEmpty() && new File(folder, SITE).isFile()) {
      site.addResource(new Path(new File(folder, SITE).toURI()));
    } else {
      site.setClassLoader(configuration.getClassLoader());
      site.addResource(SITE);
    }
  }

  /** {@code typed} is a JDBC URL or a path. */
  Metastore at(Optional<String> typed) {
    boolean connectsItself =
        !setting(SqoopProperties.METASTORE + "enable.autoconnect", "true")
            .equalsIgnoreCase("false");
    String place = typed.orElse(connectsItself ? setting(AUTOCONNECT + "url", "") : "");
    if (place.isEmpty()) {
      HsqldbFiles home = filesAt(System.getProperty("user.home") + "/.sqoop/" + DEFAULT_FILE);
      return new Metastore(
          home.toString(),
          false,
          () -> connectsItself && home.exist() ? rowsOf(home) : Collections.emptyList());
    }
    Secrets.inUrl(place).forEach(secrets::add);
    if (place.startsWith("jdbc:")
        && (!place.startsWith(HSQLDB)
            || place.matches(HSQLDB + "(?i)(hsqls?|https?|mem|res):.*"))) {
      Login login = loginOf(place);
      return new Metastore(login.address(), true, () -> rowsOf(login));
    }
    HsqldbFiles files =
        filesAt(
            place.startsWith(HSQLDB)
                ? StringUtils.substringBefore(place, ";").replaceFirst(HSQLDB + "(file:)?", "")
                : place);
    return new Metastore(files.toString(), true, () -> rowsOf(files));
  }

  private String setting(String property, String otherwise) {
    return configuration.getTrimmed(property, site.getTrimmed(property, otherwise));
  }

  private static HsqldbFiles filesAt(String path) {
    File given =
        new File(path.replaceFirst("^file:", "").replaceFirst("\\.(script|log|properties)$", ""));
    try {
      return new HsqldbFiles(
          (given.isDirectory() ? new File(given, DEFAULT_FILE) : given).getCanonicalPath());
    } catch (IOException e) {
      throw LadleException.of("Cannot use the path " + path, e);
    }
  }

  private Login loginOf(String url) {
    Map<String, String> properties = new HashMap<>();
    String password = setting(AUTOCONNECT + "password", "");
    secrets.add(password);
    properties.put("user", setting(AUTOCONNECT + "username", "SA"));
    properties.put("password", password);
    // The HSQLDB that Sqoop ships is too old to announce its driver.
    return Login.builder(url)
        .properties(properties)
        .driverClass(Optional.of("org.hsqldb.jdbcDriver").filter(driver -> url.startsWith(HSQLDB)))
        .build();
  }

  private static List<List<@Nullable String>> rowsOf(HsqldbFiles files) {
    Map<String, Set<List<@Nullable String>>> tables = files.tables();
    String jobs = jobTable(tables.getOrDefault(ROOT_TABLE, Collections.emptySet()), files);
    return new ArrayList<>(
        tables.getOrDefault(jobs.toUpperCase(Locale.ROOT), Collections.emptySet()));
  }

  private List<List<@Nullable String>> rowsOf(Login server) {
    String jobs = jobTable(select(server, "version, propname, propval FROM " + ROOT_TABLE), server);
    return select(server, "job_name, propname, propval, propclass FROM " + jobs);
  }

  /** Each row of the root table has a version, a property's name and its value. */
  private static String jobTable(Collection<List<@Nullable String>> root, Object metastore) {
    Map<String, String> properties = new HashMap<>();
    root.forEach(row -> properties.put(String.valueOf(row.get(1)), String.valueOf(row.get(2))));
    String table = properties.getOrDefault("sqoop.hsqldb.job.info.table", "");
    if (!"0".equals(properties.get("sqoop.hsqldb.job.storage.version")) || !table.matches("\\w+")) {
      throw LadleException.usage(metastore + " is not a metastore in the format of Sqoop 1.4.");
    }
    return table;
  }

  private List<List<@Nullable String>> select(Login server, String what) {
    List<List<@Nullable String>> rows = new ArrayList<>();
    Evaluation.Table collector =
        new Evaluation.Table() {
          @Override
          public void header(List<String> names, List<Integer> widths) {}

          @Override
          public void row(List<@Nullable String> values) {
            rows.add(values);
          }
        };
    try {
      engine.evaluate(server, "SELECT " + what, collector);
      return rows;
    } catch (LadleException e) {
      // The engine's remedies are about --connect, and a SELECT has no unknown outcome.
      boolean noDriver = e.remedy().equals(Optional.of(Remedy.ADD_DRIVER));
      throw new LadleException(
          e.kind().mayHaveChangedData() ? LadleException.Kind.RETRYABLE : e.kind(),
          "Cannot read Sqoop's metastore "
              + server
              + ". "
              + (noDriver
                  ? "Its JDBC driver is missing: add the jar from Sqoop's lib folder, such as hsqldb-1.8.0.10.jar, with -libjars, to LADLE_CLASSPATH or to the sharelib."
                  : e.getMessage()),
          null,
          e);
    }
  }
}
