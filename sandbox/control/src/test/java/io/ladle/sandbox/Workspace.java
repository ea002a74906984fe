package io.ladle.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.testkit.Machine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
    for (String module : List.of("sharelib", "sandbox/control")) {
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

  /** Starts a sandbox that stays up, and finds it as a user's shell does. */
  Sandbox up(String... flags) throws IOException, InterruptedException {
    sandbox(Stream.concat(Stream.of("up"), Stream.of(flags)).toArray(String[]::new)).succeeds();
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
    ServerHost.awaitEnd(left);
    Machine.deleteTree(scratch);
  }
}
