package io.ladle.cli;

import io.ladle.engine.LadleException;
import io.ladle.engine.Report;
import io.ladle.engine.plan.Login;
import io.ladle.engine.transfer.Engine;
import java.io.PrintStream;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.util.ShutdownHookManager;

/** Runs one command line, in a shell or in a launcher. */
public final class Command implements AutoCloseable {
  private static final int CLEANUP_SECONDS = 60;

  private final Configuration configuration;
  private final Surroundings surroundings;
  private final Engine engine;
  private final Secrets secrets = new Secrets();
  private final CountDownLatch closed = new CountDownLatch(1);
  private boolean verbose;

  public Command(Configuration configuration, Surroundings surroundings) {
    this.configuration = configuration;
    this.surroundings = surroundings;
    engine = new Engine(configuration);
  }

  /** Makes a signal that ends the JVM cancel the command, and wait until it is closed. */
  public void cancelOnShutdown() {
    Runnable hook =
        () -> {
          try {
            if (closed.getCount() > 0 && engine.cancel()) {
              closed.await();
            }
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
          }
        };
    // Ahead of the hook that closes the file systems, which the cleanup needs.
    ShutdownHookManager.get()
        .addShutdownHook(
            hook, FileSystem.SHUTDOWN_HOOK_PRIORITY + 1, CLEANUP_SECONDS, TimeUnit.SECONDS);
  }

  /** Prints the command's results or its failure, and returns the report of a transfer. */
  public Optional<Report> run(List<String> commandLine) throws CommandFailure {
    try {
      List<String> words = OptionsFile.expand(commandLine);
      words.forEach(word -> Secrets.inUrl(word).forEach(secrets::add));
      return dispatch(words);
    } catch (RuntimeException | OutOfMemoryError | LinkageError e) {
      CommandFailure failure = CommandFailure.of(e, secrets, surroundings.isWorkflow());
      PrintStream messages = surroundings.messages();
      if (verbose) {
        messages.print(secrets.hideIn(ExceptionUtils.getStackTrace(e)));
      }
      messages.println(("ladle: " + failure.cause() + "\n" + failure.remedy()).trim());
      throw failure;
    }
  }

  private Optional<Report> dispatch(List<String> words) {
    if (words.isEmpty()) {
      throw LadleException.usage("No tool was named. See ladle help.");
    }
    String first = words.get(0);
    if (first.startsWith("-") && !first.matches("--help|--version")) {
      throw LadleException.usage(
          "The tool's name comes first, as in ladle import. See ladle help.");
    }
    Tool tool = Tool.named(StringUtils.stripStart(first, "-"));
    List<String> rest = words.subList(1, words.size());
    PrintStream out = surroundings.results();
    if (tool == Tool.HELP && rest.isEmpty()) {
      Help.printTools(out);
    } else if (tool == Tool.HELP) {
      Help.printFlags(Tool.named(rest.get(0)), out);
    } else if (rest.contains(Option.HELP.toString())) {
      Help.printFlags(tool, out);
    } else if (tool == Tool.VERSION) {
      Help.printVersion(out);
    } else {
      return execute(ArgumentParser.parse(tool, rest, this::warn));
    }
    return Optional.empty();
  }

  private Optional<Report> execute(Arguments arguments) {
    verbose = arguments.has(Option.VERBOSE);
    arguments.generic().applyTo(configuration);
    Login login = new LoginOptions(arguments, configuration, surroundings).resolve(secrets);
    Plans plans = new Plans(arguments, configuration, this::warn);
    switch (arguments.tool()) {
      case IMPORT:
        return transfer(() -> engine.run(plans.importPlan(login)), "Retrieved", "to");
      case EXPORT:
        return transfer(() -> engine.run(plans.exportPlan(login)), "Exported", "from");
      case LIST_DATABASES:
        engine.listDatabases(login).forEach(surroundings.results()::println);
        return Optional.empty();
      case LIST_TABLES:
        engine.listTables(login).forEach(surroundings.results()::println);
        return Optional.empty();
      default:
        throw new AssertionError(arguments.tool());
    }
  }

  private Optional<Report> transfer(Supplier<Report> run, String verb, String direction) {
    try (TransferLog log = new TransferLog(engine, surroundings)) {
      Report report = run.get();
      log.summarize(report, verb, direction);
      return Optional.of(report);
    }
  }

  private void warn(String warning) {
    surroundings.messages().println("ladle: " + warning);
  }

  @Override
  public void close() {
    closed.countDown();
  }
}
