package io.ladle.sandbox;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Where the build leaves what the sandbox runs; {@code state} is for what outlasts a command. */
record Checkout(Path root, Path state) {
  Path classes(String module) {
    return root.resolve("sandbox/" + module + "/target/classes");
  }

  List<Path> libraries(String module) throws IOException {
    return Pattern.compile(File.pathSeparator)
        .splitAsStream(Files.readString(classes(module).resolveSibling("classpath")))
        .map(Path::of)
        .toList();
  }

  Path library(String module, String artifact) throws IOException {
    return libraries(module).stream()
        .filter(jar -> jar.getFileName().toString().startsWith(artifact + "-"))
        .findFirst()
        .orElseThrow(() -> new IOException("sandbox/" + module + " does not have " + artifact));
  }

  Path loopbackAgent() {
    return classes("host").resolveSibling("loopback-agent.jar");
  }

  Path actionJar() {
    return root.resolve("sharelib/target/ladle/oozie/ladle-action.jar");
  }

  Path example(String name) {
    return root.resolve("workflow-examples").resolve(name);
  }
}
