package io.ladle.sandbox;

import static java.util.stream.Collectors.toSet;

import io.ladle.testkit.TestDatabase;
import java.io.IOException;
import java.io.Reader;
import java.net.HttpURLConnection;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.oozie.client.OozieClient;
import org.apache.oozie.client.OozieClientException;

/** A sandbox as its clients see it. Everything is read from its home folder. */
record Sandbox(Path home) {
  /** The HDFS superuser. The real user has ordinary rights, as on a cluster. */
  static final String HDFS_USER = "hdfs";

  static final String USER = System.getProperty("user.name");
  static final String USER_HOME = "/user/" + USER;
  static final String PASSWORD_FILE = USER_HOME + "/.db-password";
  static final String WAREHOUSE = "/user/hive/warehouse";
  static final String SHARELIB = "/user/oozie/share/lib";

  /** How to reach the sample tables. */
  record Login(String url, String user, String password) {
    TestDatabase connect() throws SQLException {
      return new TestDatabase(
          url, user, password, DriverManager.getConnection(url, user, password));
    }

    @Override
    public String toString() {
      return url;
    }
  }

  Server server(Server.Kind kind) {
    return new Server(kind, home);
  }

  Path hadoopConf() {
    return home.resolve("conf/hadoop");
  }

  Path oozieConf() {
    return home.resolve("conf/oozie");
  }

  Path hiveConf() {
    return home.resolve("conf/hive");
  }

  Path loggingFile() {
    return home.resolve("conf/log4j.properties");
  }

  Path containerLogs() {
    return home.resolve("logs/containers");
  }

  Path loopbackAgent() {
    return home.resolve("loopback-agent.jar");
  }

  /** Returns the file that has a line for each of the options that it was started with. */
  Path optionsFile() {
    return home.resolve("options");
  }

  Set<Option> options() throws IOException {
    return Files.readAllLines(optionsFile()).stream().map(Option::valueOf).collect(toSet());
  }

  Path loginFile() {
    return home.resolve("conf/database.properties");
  }

  Login login() throws IOException {
    Properties login = new Properties();
    try (Reader file = Files.newBufferedReader(loginFile())) {
      login.load(file);
    }
    return new Login(
        login.getProperty("url"), login.getProperty("user"), login.getProperty("password"));
  }

  /** Returns the settings of Hadoop, Hive and Oozie. */
  Configuration settings() {
    Configuration settings = new Configuration();
    for (Path file :
        List.of(
            hadoopConf().resolve("core-site.xml"),
            hadoopConf().resolve("hdfs-site.xml"),
            hadoopConf().resolve("yarn-site.xml"),
            hiveConf().resolve("hiveserver2-site.xml"),
            oozieConf().resolve("oozie-site.xml"))) {
      settings.addResource(new org.apache.hadoop.fs.Path(file.toString()));
    }
    return settings;
  }

  Configuration clientSettings() {
    Configuration settings = settings();
    // Hadoop's shutdown hook would wait on a NameNode that Ctrl-C has just stopped.
    settings.setBoolean("fs.automatic.close", false);
    return settings;
  }

  FileSystem hdfs(String user) throws IOException, InterruptedException {
    Configuration settings = clientSettings();
    return FileSystem.newInstance(FileSystem.getDefaultUri(settings), settings, user);
  }

  String yarnUrl() {
    return "http://" + settings().get("yarn.resourcemanager.webapp.address") + "/cluster";
  }

  String hiveUrl() {
    return "jdbc:hive2://127.0.0.1:" + settings().get("hive.server2.thrift.port") + "/default";
  }

  String oozieUrl() {
    return settings().get("oozie.base.url");
  }

  OozieClient oozie() {
    return new OozieClient(oozieUrl()) {
      /** Tries once, because the stock retries print to standard output. */
      @Override
      protected HttpURLConnection createRetryableConnection(URL url, String method)
          throws IOException {
        try {
          return createConnection(url, method);
        } catch (OozieClientException e) {
          throw new IOException(e);
        }
      }
    };
  }

  /** Returns the properties that every job is given. */
  Map<String, String> jobProperties() throws IOException {
    Configuration settings = settings();
    String nameNode = settings.get("fs.defaultFS");
    String resourceManager = settings.get("yarn.resourcemanager.address");
    Login login = login();
    return Map.of(
        "nameNode",
        nameNode,
        "jobTracker",
        resourceManager,
        "resourceManager",
        resourceManager,
        "jdbcUrl",
        login.url(),
        "dbUser",
        login.user(),
        "passwordFile",
        nameNode + PASSWORD_FILE,
        "hiveUrl",
        hiveUrl(),
        "user.name",
        USER);
  }

  boolean isRunning() throws IOException {
    if (!Files.exists(optionsFile())) {
      return false;
    }
    for (Server.Kind kind : Server.Kind.of(options())) {
      if (server(kind).process().isEmpty()) {
        return false;
      }
    }
    return true;
  }
}
