package io.ladle.sandbox;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * The main class of every server's JVM. It ends the JVM and all that it started on a signal, or
 * when standard input closes, which is how it learns that its parent is gone, even after kill -9.
 * One byte on standard input tells it to outlive the parent.
 *
 * <p>It runs on the servers' classpaths, so it uses the JDK alone.
 */
public final class ServerHost {
  private ServerHost() {}

  /** Takes the server's folder, its ready file, its main class and that class's arguments. */
  public static void main(String[] args) {
    Path folder = Path.of(args[0]);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(folder)));
    new Thread(() -> watchParent(folder), "watch-parent").start();
    try {
      Class.forName(args[2])
          .getMethod("main", String[].class)
          .invoke(null, (Object) Arrays.copyOfRange(args, 3, args.length));
      Path pid =
          Files.writeString(folder.resolve("pid"), Long.toString(ProcessHandle.current().pid()));
      Files.move(pid, Path.of(args[1]), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException | ReflectiveOperationException | LinkageError e) {
      Throwable failure =
          e instanceof InvocationTargetException && e.getCause() != null ? e.getCause() : e;
      failure.printStackTrace();
      System.err.println(ServerProcesses.FAILURE_MARK + failure.getMessage());
      stop(folder);
    }
    // A server's own threads may all be daemons.
    while (true) {
      LockSupport.park();
    }
  }

  private static void watchParent(Path folder) {
    try {
      if (System.in.read() >= 0) {
        return;
      }
    } catch (IOException e) {
      System.err.println("Lost the parent process: " + e);
    }
    stop(folder);
  }

  /** Nothing in a sandbox is worth saving, so the servers' slow orderly shutdown is skipped. */
  private static synchronized void stop(Path folder) {
    try {
      // A container or a mysqld that starts too late to be listed below then finds no files.
      Files.move(folder, Path.of(folder + ".stopped"));
    } catch (IOException e) {
      System.err.println("Cannot move " + folder + " aside: " + e);
    }
    List<ProcessHandle> started = ProcessHandle.current().descendants().toList();
    started.forEach(ProcessHandle::destroyForcibly);
    awaitEnd(started);
    Runtime.getRuntime().halt(0);
  }

  /** Unlike {@code onExit}, does not wait for an orphan to be reaped, which may never happen. */
  static void awaitEnd(List<ProcessHandle> processes) {
    while (processes.stream().anyMatch(process -> process.info().commandLine().isPresent())) {
      LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
    }
  }
}
