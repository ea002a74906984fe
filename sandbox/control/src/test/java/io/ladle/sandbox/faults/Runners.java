package io.ladle.sandbox.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.cli.Command;
import io.ladle.cli.CommandFailure;
import io.ladle.cli.Surroundings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.spi.ToolProvider;
import org.apache.hadoop.conf.Configuration;

/** The ways to run a command line on this machine. */
final class Runners {
  private static final Path LADLE =
      Path.of(System.getProperty("ladle.checkout"), "sharelib/target/ladle/bin/ladle");

  private final Configuration settings;
  private final Path scratch;
  private final Path library;

  Runners(Configuration settings, Path scratch) throws Exception {
    this.settings = settings;
    this.scratch = scratch;
    // Parsed now, and not again for each copy.
    settings.size();
    library = scratch.resolve("faults.jar");
    Path classes = Path.of(getClass().getProtectionDomain().getCodeSource().getLocation().toURI());
    String folder = getClass().getPackageName().replace('.', '/');
    int status =
        ToolProvider.findFirst("jar")
            .orElseThrow()
            .run(
                System.out, System.err, "cf", library.toString(), "-C", classes.toString(), folder);
    assertThat(status).isZero();
  }

  /** Returns a jar that has {@link WatchedFileSystem}. */
  Path library() {
    return library;
  }

  Result inProcess(List<String> words, String password) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Surroundings shell =
        Surroundings.shell(
            Map.of("LADLE_PASSWORD", password),
            new PrintStream(out, true, UTF_8),
            new PrintStream(err, true, UTF_8));
    int status = 0;
    try (Command command = new Command(new Configuration(settings), shell, false)) {
      command.run(words);
    } catch (CommandFailure failure) {
      status = failure.exitStatus();
    }
    return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Runs the release's script, whose process is the JVM's. */
  Result inOwnJvm(List<String> words, String password, Consumer<ProcessHandle> started)
      throws IOException, InterruptedException {
    Path out = Files.createTempFile(scratch, "out", "");
    Path err = Files.createTempFile(scratch, "err", "");
    ProcessBuilder builder = new ProcessBuilder(LADLE.toString());
    builder.command().addAll(words);
    builder
        .environment()
        .putAll(
            Map.of(
                "LADLE_PASSWORD",
                password,
                "LADLE_CLASSPATH",
                library.toString(),
                "LADLE_CACHE_DIR",
                "",
                "LADLE_OPTS",
                "-XX:TieredStopAtLevel=1 -XX:-UsePerfData"));
    Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    started.accept(process.toHandle());
    int status = process.waitFor();
    return status == Result.KILLED.status()
        ? Result.KILLED
        : new Result(status, Files.readString(out), Files.readString(err));
  }
}
