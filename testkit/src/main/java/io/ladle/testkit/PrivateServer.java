package io.ladle.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A database server on loopback. Its process and its files go when it or the JVM is closed. */
public abstract class PrivateServer implements AutoCloseable {
  /** The account that has every right on the databases made here, and none beyond them. */
  public static final String USER = "etl";

  private static final Duration START_LIMIT = Duration.ofMinutes(2);

  final Path home;
  final String adminPassword = UUID.randomUUID().toString();
  private final String product;
  private final int port = Machine.freePort();
  private final String password = "pw-" + UUID.randomUUID();
  private final AtomicInteger databases = new AtomicInteger();
  private @Nullable Process process;
  private List<String> serving = List.of();
  private boolean closed;

  PrivateServer(String product) throws IOException {
    this.product = product;
    home = Files.createTempDirectory("ladle-" + product + "-");
  }

  public final int port() {
    return port;
  }

  /** Returns the password of {@link #USER}. */
  public final String password() {
    return password;
  }

  public final ProcessHandle process() {
    if (process == null) {
      throw new IllegalStateException(product + " has not started");
    }
    return process.toHandle();
  }

  /** Creates an empty database for {@link #USER}. */
  public final TestDatabase newDatabase() throws SQLException {
    return newDatabase("db" + databases.incrementAndGet());
  }

  public abstract TestDatabase newDatabase(String name) throws SQLException;

  /** Returns a database that exists, with a new connection of its own. */
  public abstract TestDatabase database(String name) throws SQLException;

  /**
   * Crashes the server, and starts it again on the same data and port. Commits that its options let
   * it keep in memory are lost.
   */
  public final void restart() throws IOException, InterruptedException {
    stop();
    serve(serving);
  }

  abstract Connection connectAsAdmin() throws SQLException;

  /** Runs the command that creates the data folder. */
  final void initialize(List<String> command, String... more)
      throws IOException, InterruptedException {
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    if (spawn(command, more).waitFor() != 0) {
      throw failure("could not create its data folder");
    }
  }

  /** Starts the server, and returns once it takes a login. */
  final void serve(List<String> command, String... more) throws IOException, InterruptedException {
    serving = Stream.concat(command.stream(), Stream.of(more)).toList();
    Process server = spawn(serving);
    Instant deadline = Instant.now().plus(START_LIMIT);
    while (true) {
      try {
        connectAsAdmin().close();
        return;
      } catch (SQLException notYet) {
        if (!server.isAlive() || Instant.now().isAfter(deadline)) {
          throw failure("did not start (" + notYet.getMessage() + ")");
        }
        Thread.sleep(100);
      }
    }
  }

  private synchronized Process spawn(List<String> command, String... more) throws IOException {
    if (closed) {
      throw new IOException(product + " was stopped while it started");
    }
    process =
        new ProcessBuilder(Stream.concat(command.stream(), Stream.of(more)).toList())
            .directory(home.toFile())
            .redirectErrorStream(true)
            .redirectOutput(home.resolve("server.log").toFile())
            .start();
    return process;
  }

  private IOException failure(String what) throws IOException {
    return new IOException(
        product + " " + what + ":\n" + Files.readString(home.resolve("server.log")));
  }

  /** Makes the process end at once, as in a crash. */
  void kill(Process server) throws IOException {
    server.destroyForcibly();
  }

  private synchronized void stop() throws IOException {
    if (process != null && process.isAlive()) {
      kill(process);
      process.onExit().join();
    }
  }

  @Override
  public final synchronized void close() {
    closed = true;
    try {
      stop();
      Machine.deleteTree(home);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
