package io.ladle.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.cli.install.Installer;
import io.ladle.cli.install.OozieServer;
import io.ladle.sandbox.ServerProcesses.Jdks;
import io.ladle.sandbox.ServerProcesses.Launch;
import io.ladle.testkit.Jdk8;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedAction;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.UserGroupInformation;

/** Starts the servers side by side, then installs Ladle on them as an administrator would. */
final class Startup {
  private static final Path OWN_JDK = Path.of(System.getProperty("java.home"));

  private static final List<String> QUICK_START =
      List.of("-Xms256m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xverify:none");

  private final Checkout checkout;
  private final ServerProcesses servers;
  private final Set<Option> options;
  private final DatabaseKind database;
  private final Sandbox sandbox;

  Startup(Checkout checkout, ServerProcesses servers, Set<Option> options) {
    this.checkout = checkout;
    this.servers = servers;
    this.options = options;
    this.database = DatabaseKind.of(options);
    this.sandbox = new Sandbox(servers.home());
  }

  Sandbox start() throws IOException, InterruptedException {
    Path clusterJdk = options.contains(Option.JDK8) ? Jdk8.home() : OWN_JDK;
    boolean hive = Server.Kind.of(options).contains(Server.Kind.HIVE);
    Progress.say(
        "Starting HDFS, YARN, Oozie%s and %s in %s"
            .formatted(hive ? ", Hive" : "", database.product, sandbox.home()));
    servers.inNewHome(() -> launchServers(clusterJdk));

    servers.await(Server.Kind.DATABASE);
    Progress.say(database.product + " is up at " + sandbox.login().url());
    servers.await(Server.Kind.HADOOP);
    try (FileSystem hdfs = sandbox.hdfs(Sandbox.HDFS_USER)) {
      Progress.say("HDFS is up at " + hdfs.getUri());
      Progress.say("YARN is up at " + sandbox.yarnUrl());
      createUserFolders(hdfs);
      Files.createFile(foldersExist());
      installOoziesSharelibs(hdfs);
    }
    servers.await(Server.Kind.OOZIE);
    installLadle();
    Progress.say("Oozie is up at " + sandbox.oozieUrl());
    if (hive) {
      servers.await(Server.Kind.HIVE);
      Progress.say("Hive is up at " + sandbox.hiveUrl());
    }
    return sandbox;
  }

  private void launchServers(Path clusterJdk) throws IOException {
    Files.write(sandbox.optionsFile(), options.stream().map(Option::name).toList());
    SiteFiles.write(sandbox, checkout.libraries(Server.Kind.HADOOP.module));
    for (Server.Kind kind : Server.Kind.of(options)) {
      servers.start(
          kind,
          switch (kind) {
            case OOZIE -> oozie(clusterJdk);
            case HADOOP -> hadoop(clusterJdk);
            case HIVE -> hive();
            case DATABASE -> database();
          });
    }
  }

  private Launch oozie(Path jdk) throws IOException {
    Path oozieHome = sandbox.server(Server.Kind.OOZIE).folder();
    List<Path> libext = new ArrayList<>();
    if (!options.contains(Option.NO_SERVER_JAR)) {
      // A copy, because the next build rewrites the jar.
      libext.add(Files.copy(checkout.actionJar(), sandbox.home().resolve("ladle-action.jar")));
    }
    return new Launch(
        new Jdks(jdk, jdk),
        jvmOptions(
            logging(),
            "-DHADOOP_USER_NAME=oozie",
            "-Doozie.home.dir=" + oozieHome,
            "-Doozie.data.dir=" + oozieHome,
            "-Doozie.log.dir=" + oozieHome,
            "-Doozie.config.dir=" + sandbox.oozieConf()),
        libext,
        List.of());
  }

  private Launch hadoop(Path containersJdk) throws IOException {
    List<String> jvmOptions = jvmOptions(logging(), "-DHADOOP_USER_NAME=" + Sandbox.HDFS_USER);
    if (options.contains(Option.SQOOP)) {
      Path agent = Files.copy(checkout.loopbackAgent(), sandbox.loopbackAgent());
      Files.copy(checkout.library("host", "javassist"), agent.resolveSibling("javassist.jar"));
      jvmOptions.add("-javaagent:" + agent);
    }
    return new Launch(
        new Jdks(OWN_JDK, containersJdk), jvmOptions, List.of(sandbox.hadoopConf()), List.of());
  }

  private Launch hive() {
    return new Launch(
        new Jdks(OWN_JDK, OWN_JDK),
        jvmOptions(
            "@" + checkout.classes(Server.Kind.HIVE.module).resolve("jvm.options"),
            "-DHADOOP_USER_NAME=hive"),
        List.of(sandbox.hiveConf(), sandbox.hadoopConf()),
        List.of(foldersExist().toString()));
  }

  private Launch database() {
    return new Launch(
        new Jdks(OWN_JDK, OWN_JDK),
        jvmOptions(),
        List.of(),
        List.of(database.name(), sandbox.loginFile().toString()));
  }

  private List<String> jvmOptions(String... own) {
    List<String> all = new ArrayList<>(List.of(own));
    if (!options.contains(Option.STOCK_SETTINGS)) {
      all.addAll(QUICK_START);
    }
    return all;
  }

  private String logging() {
    return "-Dlog4j.configuration=" + sandbox.loggingFile().toUri();
  }

  /** Returns the file that tells Hive that HDFS is ready for it. */
  private Path foldersExist() {
    return sandbox.home().resolve("hdfs.ready");
  }

  private void createUserFolders(FileSystem hdfs) throws IOException {
    for (String shared : List.of("/tmp", Sandbox.WAREHOUSE)) {
      hdfs.mkdirs(inHdfs(shared));
      hdfs.setPermission(inHdfs(shared), new FsPermission("1777"));
    }
    try (OutputStream file =
        FileSystem.create(hdfs, inHdfs(Sandbox.PASSWORD_FILE), new FsPermission("400"))) {
      file.write(sandbox.login().password().getBytes(UTF_8));
    }
    for (String path : List.of(Sandbox.USER_HOME, Sandbox.PASSWORD_FILE)) {
      hdfs.setOwner(inHdfs(path), Sandbox.USER, Sandbox.USER);
    }
  }

  private void installOoziesSharelibs(FileSystem hdfs) throws IOException {
    install(hdfs, "oozie", checkout.library(Server.Kind.OOZIE.module, "oozie-sharelib-oozie"));
    if (options.contains(Option.SQOOP)) {
      install(
          hdfs, "sqoop", checkout.library(Server.Kind.DATABASE.module, database.driverArtifact));
      for (Path jar : checkout.libraries("sqoop")) {
        install(hdfs, "sqoop", jar);
      }
    }
  }

  /** Does what {@code ladle install-oozie --drivers h2.jar} does, by its code. */
  private void installLadle() throws IOException {
    Path h2 = checkout.library(Server.Kind.DATABASE.module, DatabaseKind.H2.driverArtifact);
    Installer installer = new Installer(sandbox.clientSettings(), note -> {});
    Optional<OozieServer> oozie = Optional.of(new OozieServer(sandbox.oozieUrl()));
    PrivilegedAction<List<String>> install =
        () -> installer.install(oozie, Optional.empty(), List.of(h2.toFile()));
    UserGroupInformation.createRemoteUser(Sandbox.HDFS_USER).doAs(install);
  }

  private static void install(FileSystem hdfs, String sharelib, Path jar) throws IOException {
    try (OutputStream file =
        hdfs.create(inHdfs(Sandbox.SHARELIB + "/" + sharelib + "/" + jar.getFileName()))) {
      Files.copy(jar, file);
    }
  }

  private static org.apache.hadoop.fs.Path inHdfs(String path) {
    return new org.apache.hadoop.fs.Path(path);
  }
}
