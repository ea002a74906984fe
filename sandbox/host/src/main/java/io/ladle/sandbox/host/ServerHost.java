package io.ladle.sandbox.host;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;

/**
 * The main class of every server's JVM. It ends the JVM and all that it started on a signal, or
 * when standard input closes, which is how it learns that its parent is gone, even after kill -9.
 * One byte on standard input tells it to outlive the parent.
 *
 * <p>It runs on the servers' classpaths, so it uses the JDK alone.
 */
public final class ServerHost {
  /** Comes before the cause, at the end of the log of a server that could not start. */
  public static final String FAILURE_MARK = "Cannot start: ";

  private ServerHost() {}

  /** Takes the server's folder, its ready file, its main class and that class's arguments. */
  public static void main(String[] args) {
    Path folder = Paths.get(args[0]);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(folder)));
    new Thread(() -> watchParent(folder), "watch-parent").start();
    try {
      Class.forName(args[2])
          .getMethod("main", String[].class)
          .invoke(null, (Object) Arrays.copyOfRange(args, 3, args.length));
      Path pid =
          Files.write(folder.resolve("pid"), Long.toString(Processes.self()).getBytes(US_ASCII));
      Files.move(pid, Paths.get(args[1]), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException | ReflectiveOperationException | LinkageError e) {
      Throwable failure =
          e instanceof InvocationTargetException && e.getCause() != null ? e.getCause() : e;
      failure.printStackTrace();
      System.err.println(FAILURE_MARK + failure.getMessage());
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
      Files.move(folder, Paths.get(folder + ".stopped"));
    } catch (IOException e) {
      System.err.println("Cannot move " + folder + " aside: " + e);
    }
    try {
      Processes.killDescendants();
    } catch (IOException e) {
      System.err.println("Cannot stop the server's child processes: " + e);
    }
    Runtime.getRuntime().halt(0);
  }
}
