package io.ladle.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import io.ladle.engine.LadleException;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.oozie.client.OozieClientException;
import org.jspecify.annotations.Nullable;

/** Reads the command line of {@code bin/sandbox}, which has already dealt with help. */
public final class Main {
  private static volatile boolean exiting;

  private Main() {}

  public static void main(String[] args) throws InterruptedException {
    // HDFS files are printed as they are, and the rest of the results must match them.
    System.setOut(new PrintStream(System.out, true, UTF_8));
    Logger.getRootLogger().setLevel(Level.OFF);
    String root = System.getProperty("ladle.checkout");
    String state = System.getenv().getOrDefault("LADLE_SANDBOX_STATE", root + "/sandbox/.state");
    Commands commands =
        new Commands(new Checkout(Path.of(root), Path.of(state).toAbsolutePath()), Main::atExit);
    int status = 1;
    try {
      status = dispatch(commands, args[0], List.of(args).subList(1, args.length));
    } catch (SandboxException | LadleException e) {
      report(e.getMessage());
    } catch (IOException | UncheckedIOException | OozieClientException | SQLException e) {
      // An error from Hadoop carries the server's stack trace after its first line.
      report(e.toString().lines().findFirst().orElse(""));
    } catch (RuntimeException e) {
      report(ExceptionUtils.getStackTrace(e));
    }
    System.exit(status);
  }

  private static int dispatch(Commands commands, String command, List<String> arguments)
      throws IOException, InterruptedException, OozieClientException, SQLException {
    return switch (command) {
      case "demo" -> commands.demo(options(arguments));
      case "up" -> commands.up(options(arguments));
      case "down" -> {
        refuse(arguments);
        yield commands.down();
      }
      case "env" -> {
        refuse(arguments);
        yield commands.env();
      }
      case "run" -> run(commands, arguments);
      default -> throw usage("Unknown command: " + command);
    };
  }

  private static Set<Option> options(List<String> flags) {
    refuse(flags.stream().filter(flag -> Option.of(flag).isEmpty()).toList());
    return flags.stream().flatMap(flag -> Option.of(flag).stream()).collect(toSet());
  }

  private static int run(Commands commands, List<String> arguments)
      throws IOException, InterruptedException, OozieClientException {
    Map<String, String> properties = new HashMap<>();
    List<String> folders = new ArrayList<>();
    List<String> flags = new ArrayList<>();
    for (String argument : arguments) {
      int equals = argument.indexOf('=');
      if (argument.startsWith("-D") && equals > 2) {
        properties.put(argument.substring(2, equals), argument.substring(equals + 1));
      } else if (argument.startsWith("--")) {
        flags.add(argument);
      } else if (argument.startsWith("-")) {
        throw usage("Expected -Dname=value, not " + argument);
      } else {
        folders.add(argument);
      }
    }
    if (folders.size() != 1) {
      throw usage("run takes one folder, with a workflow or a coordinator in it");
    }
    return commands.run(Path.of(folders.get(0)), properties, options(flags));
  }

  private static void refuse(List<String> arguments) {
    if (!arguments.isEmpty()) {
      throw usage("Unexpected argument: " + arguments.get(0));
    }
  }

  private static SandboxException usage(String mistake) {
    return new SandboxException(mistake + "\nSee bin/sandbox help.");
  }

  private static void atExit(Runnable cleanUp) {
    Runnable hook =
        () -> {
          exiting = true;
          cleanUp.run();
        };
    try {
      Runtime.getRuntime().addShutdownHook(new Thread(hook));
    } catch (IllegalStateException signalled) {
      hook.run();
    }
  }

  /** Keeps quiet about what breaks because a signal has just stopped the servers. */
  private static void report(@Nullable String failure) {
    if (!exiting) {
      System.err.println(failure);
    }
  }
}
