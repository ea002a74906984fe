package io.ladle.sandbox;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.oozie.client.OozieClientException;

/** What each command of {@code bin/sandbox} does. Each returns the exit status. */
final class Commands {
  private final Checkout checkout;
  private final Consumer<Runnable> atExit;

  /** {@code atExit} takes work to do when the JVM ends, by itself or on a signal. */
  Commands(Checkout checkout, Consumer<Runnable> atExit) {
    this.checkout = checkout;
    this.atExit = atExit;
  }

  int demo(Set<Option> options)
      throws IOException, InterruptedException, OozieClientException, SQLException {
    if (options.contains(Option.NO_HIVE)) {
      throw new SandboxException("The demo needs Hive. Leave out " + Option.NO_HIVE.flag() + ".");
    }
    Application roundTrip = new Application(checkout.example("hive-round-trip"), Map.of());
    Sandbox sandbox = new Startup(checkout, newServers(), options).start();
    Job job = new Job(checkout, sandbox, roundTrip);
    String status = job.await();
    if (status.equals("SUCCEEDED")) {
      Arrivals.print(sandbox, job.id());
    }
    return conclude(job, status);
  }

  int run(Path folder, Map<String, String> properties, Set<Option> options)
      throws IOException, InterruptedException, OozieClientException {
    Application application = new Application(folder, properties);
    Optional<Sandbox> running = running();
    Sandbox sandbox =
        running.isPresent() ? running.get() : new Startup(checkout, newServers(), options).start();
    if (!sandbox.options().containsAll(options)) {
      throw startedOtherwise(sandbox);
    }
    Job job = new Job(checkout, sandbox, application);
    if (running.isPresent()) {
      atExit.accept(job::abandon);
    }
    return conclude(job, job.await());
  }

  int up(Set<Option> options) throws IOException, InterruptedException {
    try (KeptSandbox kept = new KeptSandbox(checkout)) {
      Optional<Sandbox> running = kept.running();
      if (running.isEmpty()) {
        kept.remove();
        ServerProcesses servers = newServers();
        new Startup(checkout, servers, options).start();
        kept.keep(servers);
      } else if (!running.get().options().equals(options)) {
        throw startedOtherwise(running.get());
      }
    }
    System.err.println(
        "The sandbox is up. Use it with: eval \"$(bin/sandbox env)\". Stop it with: bin/sandbox down");
    return 0;
  }

  int down() throws IOException {
    try (KeptSandbox kept = new KeptSandbox(checkout)) {
      System.err.println(kept.remove() ? "The sandbox is down." : "No sandbox is up.");
    }
    return 0;
  }

  int env() throws IOException {
    Sandbox sandbox =
        running()
            .orElseThrow(() -> new SandboxException("No sandbox is up. Run bin/sandbox up first."));
    Sandbox.Login login = sandbox.login();
    export("HADOOP_CONF_DIR", sandbox.hadoopConf());
    export("OOZIE_URL", sandbox.oozieUrl());
    if (!sandbox.options().contains(Option.NO_HIVE)) {
      export("LADLE_HIVE_URL", sandbox.hiveUrl());
    }
    export("SANDBOX_JDBC_URL", login.url());
    export(
        "SANDBOX_JDBC_DRIVER",
        checkout.library(
            Server.Kind.DATABASE.module, DatabaseKind.of(sandbox.options()).driverArtifact));
    export("SANDBOX_DB_USER", login.user());
    export("SANDBOX_PASSWORD_FILE", Sandbox.PASSWORD_FILE);
    export("SANDBOX_HOME", sandbox.home());
    return 0;
  }

  private static SandboxException startedOtherwise(Sandbox sandbox) throws IOException {
    String flags = sandbox.options().stream().sorted().map(Option::flag).collect(joining(" "));
    return new SandboxException(
        "A sandbox with %s is up. Run bin/sandbox down first."
            .formatted(flags.isEmpty() ? "no options" : flags));
  }

  private static void export(String name, Object value) {
    System.out.println("export " + name + "='" + value.toString().replace("'", "'\\''") + "'");
  }

  private Optional<Sandbox> running() throws IOException {
    try (KeptSandbox kept = new KeptSandbox(checkout)) {
      return kept.running();
    }
  }

  private ServerProcesses newServers() {
    ServerProcesses servers = new ServerProcesses(checkout);
    atExit.accept(servers::close);
    return servers;
  }

  private static int conclude(Job job, String status) {
    System.out.println(job.id() + " " + status);
    return status.equals("SUCCEEDED") ? 0 : 1;
  }
}
