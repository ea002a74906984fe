package io.ladle.bench;

import io.ladle.testkit.Machine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The temporary files and the running tool. Both go when the JVM ends, also on Ctrl-C. */
final class Workspace {
  private final Path home = Files.createTempDirectory("ladle-bench-");
  private final Path root = Files.createDirectory(home.resolve("work"));
  private @Nullable Process running;
  private boolean closed;

  private Workspace() throws IOException {}

  static Workspace create() throws IOException {
    Workspace workspace = new Workspace();
    Runtime.getRuntime().addShutdownHook(new Thread(workspace::close));
    return workspace;
  }

  /** Returns the folder of all the files, which only this user can enter. */
  Path root() {
    return root;
  }

  Path newFolder() throws IOException {
    return Files.createTempDirectory(root, "");
  }

  synchronized Process start(ProcessBuilder command) throws IOException {
    if (closed) {
      throw new IOException("The benchmark was stopped");
    }
    running = command.start();
    return running;
  }

  private synchronized void close() {
    closed = true;
    if (running != null) {
      Stream.concat(running.descendants(), Stream.of(running.toHandle()))
          .toList()
          .forEach(ProcessHandle::destroyForcibly);
      running.onExit().join();
    }
    try {
      // Moved first, so that whoever is still at work can add no file to it.
      Files.move(root, home.resolve("closed"));
      Machine.deleteTree(home);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
