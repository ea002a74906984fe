package io.ladle.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.sandbox.ServerProcesses.Launch;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.oozie.client.OozieClientException;

/** Starts the servers side by side, then installs Ladle on them as an administrator would. */
final class Startup {
  private final Checkout checkout;
  private final ServerProcesses servers;
  private final Sandbox sandbox;

  Startup(Checkout checkout, ServerProcesses servers) {
    this.checkout = checkout;
    this.servers = servers;
    this.sandbox = new Sandbox(servers.home());
  }

  Sandbox start(DatabaseKind database)
      throws IOException, InterruptedException, OozieClientException {
    Progress.say(
        "Starting HDFS, YARN, Oozie, Hive and " + database.product + " in " + sandbox.home());
    servers.inNewHome(() -> launchServers(database));
    servers.await(Server.Kind.DATABASE);
    Progress.say(database.product + " is up at " + sandbox.login().url());
    servers.await(Server.Kind.HADOOP);
    try (FileSystem hdfs = sandbox.hdfs(Sandbox.HDFS_USER)) {
      Progress.say("HDFS is up at " + hdfs.getUri());
      Progress.say("YARN is up at " + sandbox.yarnUrl());
      createUserFolders(hdfs);
      Files.createFile(foldersExist());
      installSharelibs(hdfs);
    }
    servers.await(Server.Kind.OOZIE);
    sandbox.oozie().updateShareLib();
    Progress.say("Oozie is up at " + sandbox.oozieUrl());
    servers.await(Server.Kind.HIVE);
    Progress.say("Hive is up at " + sandbox.hiveUrl());
    return sandbox;
  }

  private void launchServers(DatabaseKind database) throws IOException {
    SiteFiles.write(sandbox, checkout.libraries(Server.Kind.HADOOP.module));
    String logging = "-Dlog4j.configuration=io/ladle/sandbox/server-log4j.properties";
    Path oozieHome = sandbox.server(Server.Kind.OOZIE).folder();
    // A copy, because the next build rewrites the jar.
    Path actionJar = Files.copy(checkout.actionJar(), sandbox.home().resolve("ladle-action.jar"));
    servers.start(
        Server.Kind.OOZIE,
        new Launch(
            List.of(
                logging,
                "-DHADOOP_USER_NAME=oozie",
                "-Doozie.home.dir=" + oozieHome,
                "-Doozie.data.dir=" + oozieHome,
                "-Doozie.log.dir=" + oozieHome,
                "-Doozie.config.dir=" + sandbox.oozieConf()),
            List.of(actionJar),
            List.of()));
    servers.start(
        Server.Kind.HADOOP,
        new Launch(
            List.of(logging, "-DHADOOP_USER_NAME=" + Sandbox.HDFS_USER),
            List.of(sandbox.hadoopConf()),
            List.of()));
    servers.start(
        Server.Kind.HIVE,
        new Launch(
            List.of(
                "@" + checkout.classes(Server.Kind.HIVE.module).resolve("jvm.options"),
                "-DHADOOP_USER_NAME=hive"),
            List.of(sandbox.hiveConf(), sandbox.hadoopConf()),
            List.of(foldersExist().toString())));
    servers.start(
        Server.Kind.DATABASE,
        new Launch(List.of(), List.of(), List.of(database.name(), sandbox.loginFile().toString())));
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

  private void installSharelibs(FileSystem hdfs) throws IOException {
    install(hdfs, "oozie", checkout.library(Server.Kind.OOZIE.module, "oozie-sharelib-oozie"));
    install(
        hdfs,
        "ladle",
        checkout.library(Server.Kind.DATABASE.module, DatabaseKind.H2.driverArtifact));
    try (Stream<Path> jars = Files.list(checkout.sharelib())) {
      for (Path jar : jars.toList()) {
        install(hdfs, "ladle", jar);
      }
    }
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
