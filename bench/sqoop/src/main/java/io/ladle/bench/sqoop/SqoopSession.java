package io.ladle.bench.sqoop;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Runs Sqoop's commands one after another in one JVM, which pays for its start only once. A class
 * that Sqoop generates stays loaded, so each command needs a table or a class name of its own.
 */
public final class SqoopSession implements Closeable {
  /** What one command did. */
  public record Outcome(int status, String out, String err) {}

  private final Path scratch;
  private final Path log;
  private final Process jvm;

  /** {@code scratch} is an absolute, empty folder. */
  public SqoopSession(SqoopLauncher launcher, Path scratch) throws IOException {
    this.scratch = scratch;
    log = scratch.resolve("log");
    jvm =
        launcher
            .java(scratch, SqoopSession.class.getName())
            .redirectError(ProcessBuilder.Redirect.appendTo(log.toFile()))
            .start();
  }

  /** Runs {@code import} or {@code export} with one mapper. */
  public Outcome transfer(String tool, List<String> arguments) throws IOException {
    return run(SqoopLauncher.transferWords(scratch, tool, 1, arguments));
  }

  public Outcome run(List<String> words) throws IOException {
    Files.write(log, new byte[0]);
    DataOutputStream commands = new DataOutputStream(jvm.getOutputStream());
    commands.writeUTF(String.join("\0", words));
    commands.flush();
    DataInputStream answers = new DataInputStream(jvm.getInputStream());
    int status = answers.readInt();
    String out = new String(answers.readNBytes(answers.readInt()), UTF_8);
    return new Outcome(status, out, new String(Files.readAllBytes(log), UTF_8));
  }

  @Override
  public void close() {
    jvm.destroyForcibly().onExit().join();
  }

  /** The other end, in the JVM that has Sqoop on its class path. It ends when its input does. */
  public static void main(String[] none) throws IOException, ReflectiveOperationException {
    Method runTool = Class.forName(SqoopLauncher.MAIN_CLASS).getMethod("runTool", String[].class);
    DataInputStream commands = new DataInputStream(System.in);
    DataOutputStream answers = new DataOutputStream(System.out);
    while (true) {
      String[] words = commands.readUTF().split("\0", -1);
      ByteArrayOutputStream printed = new ByteArrayOutputStream();
      System.setOut(new PrintStream(printed, true, UTF_8));
      answers.writeInt((Integer) runTool.invoke(null, (Object) words));
      answers.writeInt(printed.size());
      printed.writeTo(answers);
      answers.flush();
    }
  }
}
