package io.ladle.bench.differential;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.bench.sqoop.SqoopSession.Outcome;
import io.ladle.testkit.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** One of the checkout's scripts, such as {@code bin/ladle}, logged in to a database. */
record LadleCommand(String script, TestDatabase db, Path scratch) {
  static final int BAD_DATA = 3;

  Outcome run(String tool, List<String> flags) throws Exception {
    return run(Tools.words(List.of(tool), flags, Tools.login(db)), Map.of());
  }

  /** Adds no login. {@code scratch} is the user's home. */
  Outcome run(List<String> words, Map<String, String> environment) throws Exception {
    Path log = scratch.resolve("log");
    // Maven has just built it. A second build by the script would rewrite jars that are in use.
    Files.writeString(Tools.CHECKOUT.resolve("sharelib/target/.built"), "");
    ProcessBuilder command =
        new ProcessBuilder(Tools.words(List.of(Tools.CHECKOUT.resolve(script).toString()), words))
            .directory(scratch.toFile())
            .redirectError(log.toFile());
    // The user's own settings could send the output to a cluster.
    command.environment().keySet().removeIf(name -> name.matches("(LADLE|HADOOP|SQOOP)_.*"));
    command
        .environment()
        .put("LADLE_OPTS", String.join(" ", Tools.JVM_OPTIONS) + " -Duser.home=" + scratch);
    command.environment().putAll(environment);
    command.environment().put("LADLE_STATE_DIR", scratch.resolve("state").toString());
    command.environment().put("JAVA_HOME", System.getProperty("java.home"));
    Process process = command.start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Outcome(process.waitFor(), out, Files.readString(log));
  }
}
