package io.ladle.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.sandbox.host.Processes;
import io.ladle.testkit.Machine;
import io.ladle.testkit.OpenFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;

/**
 * Runs the checkout's scripts with a temporary folder and a state of their own. Every process of a
 * sandbox has that folder in its command line, which is how the tests find them.
 */
final class Workspace implements AutoCloseable {
  private static final Path ROOT = Path.of(System.getProperty("ladle.checkout"));

  // Short names, to leave room in the path of MySQL's socket.
  private final Path scratch = Files.createTempDirectory("it");
  private final Path temporary = Files.createDirectory(scratch.resolve("t"));
  private final Checkout checkout = new Checkout(ROOT, scratch.resolve("state"));

  Workspace() throws IOException {
    // Maven has just built these. A second build by the scripts would rewrite jars that are in use.
    for (String module : List.of("sharelib", "sandbox/control", "sandbox/sqoop")) {
      Files.writeString(ROOT.resolve(module + "/target/.built"), "");
    }
  }

  Checkout checkout() {
    return checkout;
  }

  /** Starts {@code bin/sandbox} as a terminal does: leading a process group, and open to Ctrl-C. */
  Command sandbox(String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(List.of("setsid", "env", "--default-signal", "bin/sandbox"));
    command.addAll(List.of(arguments));
    return start(command);
  }

  Command start(List<String> command) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command).directory(ROOT.toFile());
    builder.environment().put("TMPDIR", temporary.toString());
    builder.environment().put("LADLE_SANDBOX_STATE", checkout.state().toString());
    return Command.start(builder, scratch);
  }

  /**
   * Starts a sandbox that stays up, and finds it as a user's shell does. The system property {@code
   * ladle.jdk8} adds {@code --jdk8}.
   */
  Sandbox up(String... flags) throws IOException, InterruptedException {
    List<String> arguments = new ArrayList<>(List.of("up"));
    arguments.addAll(List.of(flags));
    if (Boolean.getBoolean("ladle.jdk8")) {
      arguments.add("--jdk8");
    }
    sandbox(arguments.toArray(String[]::new)).succeeds();
    return new Sandbox(Path.of(shell("printf %s \"$SANDBOX_HOME\"").succeeds().out()));
  }

  /** Runs a script that has the exports of {@code bin/sandbox env}. */
  Command shell(String script, String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(List.of("bash", "-euc", "eval \"$(bin/sandbox env)\"; " + script, "bash"));
    command.addAll(List.of(arguments));
    return start(command);
  }

  /** Returns a new folder with these files in it. */
  Path folder(Map<String, String> files) throws IOException {
    Path folder = Files.createTempDirectory(scratch, "app");
    for (Map.Entry<String, String> file : files.entrySet()) {
      Files.writeString(folder.resolve(file.getKey()), file.getValue());
    }
    return folder;
  }

  List<ProcessHandle> processes() {
    return ProcessHandle.allProcesses()
        .filter(process -> commandLine(process).contains(temporary.toString()))
        .toList();
  }

  /** Says whether a process whose command line has this text runs. */
  boolean runs(String text) {
    return processes().stream().anyMatch(process -> commandLine(process).contains(text));
  }

  void awaitProcess(String text, Command starter) throws IOException, InterruptedException {
    while (!runs(text)) {
      assertThat(starter.process().isAlive()).as("alive, after:%n%s", starter.err()).isTrue();
      Thread.sleep(20);
    }
  }

  /**
   * Checks that nothing listens beyond loopback while the work is done, and returns the command
   * lines of the processes that listened.
   */
  Set<String> listenersDuring(Callable<?> work) throws Exception {
    FutureTask<?> done = new FutureTask<>(work);
    new Thread(done).start();
    Set<String> listeners = new HashSet<>();
    while (!done.isDone()) {
      for (ProcessHandle process : processes()) {
        String command = commandLine(process);
        for (String socket : OpenFiles.listening(List.of(process))) {
          assertThat(socket.substring(0, socket.indexOf(':'))).as(command).isIn(OpenFiles.LOOPBACK);
          listeners.add(command);
        }
      }
      Thread.sleep(500);
    }
    done.get();
    return listeners;
  }

  /** Returns what the launcher printed, given the folder of its application's logs. */
  static String launcherOutput(Path logs) throws IOException {
    try (Stream<Path> containers = Files.list(logs)) {
      Path stdout = containers.findFirst().orElseThrow().resolve("stdout");
      return new String(Files.readAllBytes(stdout), UTF_8);
    }
  }

  static void awaitEnd(List<ProcessHandle> processes) {
    Processes.awaitEnd(processes.stream().map(ProcessHandle::pid).toList());
  }

  void assertNothingIsLeft() {
    assertThat(processes()).extracting(Workspace::commandLine).isEmpty();
    assertThat(temporary).isEmptyDirectory();
  }

  private static String commandLine(ProcessHandle process) {
    return process.info().commandLine().orElse("");
  }

  @Override
  public void close() throws IOException {
    List<ProcessHandle> left = processes();
    left.forEach(ProcessHandle::destroyForcibly);
    awaitEnd(left);
    Machine.deleteTree(scratch);
  }
}
