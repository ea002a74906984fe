package io.ladle.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.testkit.Machine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A program that a test started, with what it has printed so far. */
record Command(Process process, Path outFile, Path errFile) {
  static Command start(ProcessBuilder builder, Path scratch) throws IOException {
    Path out = Files.createTempFile(scratch, "out", "");
    Path err = Files.createTempFile(scratch, "err", "");
    Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    process.getOutputStream().close();
    return new Command(process, out, err);
  }

  String out() throws IOException {
    return new String(Files.readAllBytes(outFile), UTF_8);
  }

  String err() throws IOException {
    return new String(Files.readAllBytes(errFile), UTF_8);
  }

  void pressControlC() throws IOException, InterruptedException {
    signalGroup("INT");
  }

  void signalGroup(String signal) throws IOException, InterruptedException {
    Machine.run(List.of("bash", "-c", "kill -" + signal + " -- -" + process.pid()));
  }

  /** Waits for the end, and checks the status and that no stack trace or log line came out. */
  Command endsWith(int status) throws IOException, InterruptedException {
    int actual = process.waitFor();
    assertThat(actual).as("status, after:%n%s%s", out(), err()).isEqualTo(status);
    assertThat(err()).doesNotContain("\tat ", "log4j", "SLF4J", " WARN ", " INFO ");
    return this;
  }

  Command succeeds() throws IOException, InterruptedException {
    return endsWith(0);
  }
}
