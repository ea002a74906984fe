package io.ladle.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.ladle.sandbox.host.ServerHost;
import io.ladle.testkit.Machine;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The servers that this command started and their temporary folder. Both go when it closes. */
final class ServerProcesses implements AutoCloseable {
  /** Long enough for the first use of MySQL to install it. */
  private static final Duration START_LIMIT = Duration.ofMinutes(15);

  private static final Duration NOTICE_INTERVAL = Duration.ofSeconds(30);

  /**
   * Gives the server a process group of its own. If Ctrl-C reached it, it would also reach the
   * shells between YARN and its containers, and leave the containers as orphans.
   */
  private static final String IN_OWN_GROUP =
      "trap : INT TERM HUP; set -m; \"$@\" <&0 & set +m; trap '' INT TERM HUP; wait $!";

  private static final List<String> JVM_OPTIONS =
      List.of(
          "-Xmx1g",
          "-XX:-UsePerfData",
          "-Dfile.encoding=UTF-8",
          "-Djava.net.preferIPv4Stack=true",
          // For JDK 8, which does not know the next.
          "-XX:+IgnoreUnrecognizedVMOptions",
          "--add-opens=java.base/java.lang=ALL-UNNAMED");

  /** The JDK that a server runs on, and the one that the programs it starts are told of. */
  record Jdks(Path own, Path children) {}

  /** What one server needs beyond its module's classpath. */
  record Launch(Jdks jdks, List<String> jvmOptions, List<Path> classpath, List<String> arguments) {}

  private final Checkout checkout;
  private final Map<Server, Process> processes = new LinkedHashMap<>();
  // A short name, because MySQL's socket is in here and its path may have about 100 characters.
  private final Path home =
      Path.of(System.getProperty("java.io.tmpdir"))
          .toAbsolutePath()
          .resolve("ladle-" + UUID.randomUUID().toString().substring(0, 8));
  private boolean owned;
  private boolean closed;

  ServerProcesses(Checkout checkout) {
    this.checkout = checkout;
  }

  Path home() {
    return home;
  }

  /** Work that writes to the home folder. */
  interface Step {
    void run() throws IOException;
  }

  /** Creates the home folder and runs the step, which a concurrent {@link #close} waits for. */
  synchronized void inNewHome(Step step) throws IOException {
    if (closed) {
      throw new SandboxException("The sandbox was stopped before it started.");
    }
    Files.createDirectory(
        home, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    owned = true;
    Files.createDirectory(home.resolve("logs"));
    step.run();
  }

  synchronized void start(Server.Kind kind, Launch launch) throws IOException {
    Server server = new Server(kind, home);
    Path folder = Files.createDirectories(server.folder());
    List<Path> classpath = new ArrayList<>(launch.classpath());
    classpath.add(checkout.classes(kind.module));
    classpath.addAll(checkout.libraries(kind.module));
    classpath.add(checkout.classes("host"));

    List<String> command = new ArrayList<>(List.of("bash", "-c", IN_OWN_GROUP, "ladle-sandbox"));
    command.addAll(List.of(launch.jdks().own() + "/bin/java", "-Djava.io.tmpdir=" + folder));
    command.addAll(JVM_OPTIONS);
    command.addAll(launch.jvmOptions());
    command.addAll(
        List.of(
            ServerHost.class.getName(),
            folder.toString(),
            server.readyFile().toString(),
            kind.mainClass));
    command.addAll(launch.arguments());

    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(server.log().toFile()));
    Map<String, String> environment = builder.environment();
    // The user's settings for another cluster must not reach this one.
    environment.keySet().removeIf(name -> name.matches("(HADOOP|YARN|OOZIE|HIVE|METASTORE)_.*"));
    environment.put("JAVA_HOME", launch.jdks().children().toString());
    environment.put("TMPDIR", folder.toString());
    environment.put(
        "CLASSPATH", classpath.stream().map(Path::toString).collect(joining(File.pathSeparator)));
    processes.put(server, builder.start());
  }

  /** Waits until one server is ready, and fails as soon as any of them has stopped. */
  void await(Server.Kind kind) throws IOException, InterruptedException {
    Server awaited = new Server(kind, home);
    Instant deadline = Instant.now().plus(START_LIMIT);
    Instant nextNotice = Instant.now().plus(NOTICE_INTERVAL);
    while (!Files.exists(awaited.readyFile())) {
      if (Instant.now().isAfter(nextNotice)) {
        Progress.say(kind.title + " is still starting. Log: " + awaited.log());
        nextNotice = Instant.now().plus(NOTICE_INTERVAL);
      }
      for (Map.Entry<Server, Process> entry : processes.entrySet()) {
        if (!entry.getValue().isAlive()) {
          throw failure(entry.getKey(), "did not start");
        }
      }
      if (Instant.now().isAfter(deadline)) {
        throw failure(awaited, "did not start in " + START_LIMIT.toMinutes() + " minutes");
      }
      Thread.sleep(50);
    }
  }

  private SandboxException failure(Server server, String what) throws IOException {
    String log = new String(Files.readAllBytes(server.log()), UTF_8);
    int mark = log.lastIndexOf(ServerHost.FAILURE_MARK);
    String cause =
        mark < 0 ? "" : log.substring(mark + ServerHost.FAILURE_MARK.length()).strip() + "\n";
    Path kept = Files.createDirectories(checkout.state()).resolve(server.log().getFileName());
    Files.writeString(kept, log);
    return new SandboxException(server.kind().title + " " + what + ".\n" + cause + "Log: " + kept);
  }

  /** Lets the servers and their folder outlive this command. */
  synchronized void detach() throws IOException {
    for (Process process : processes.values()) {
      try (OutputStream lifeline = process.getOutputStream()) {
        lifeline.write('\n');
      }
    }
    owned = false;
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (!owned) {
      return;
    }
    try {
      for (Process process : processes.values()) {
        process.getOutputStream().close();
      }
      processes.values().forEach(process -> process.onExit().join());
      Machine.deleteTree(home);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
