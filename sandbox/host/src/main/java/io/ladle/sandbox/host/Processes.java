package io.ladle.sandbox.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Collections.emptyList;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/** Processes as Linux's /proc shows them, since Java 8 has no {@code ProcessHandle}. */
public final class Processes {
  private static final Path PROC = Paths.get("/proc");

  private Processes() {}

  /** Does not wait for an orphan to be reaped, which may never happen. */
  public static void awaitEnd(List<Long> pids) {
    while (pids.stream().anyMatch(pid -> !read(pid, "cmdline").isEmpty())) {
      LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
    }
  }

  static long self() throws IOException {
    return pid(PROC.resolve("self").toRealPath());
  }

  static void killDescendants() throws IOException {
    List<Long> descendants = descendants();
    if (descendants.isEmpty()) {
      return;
    }
    List<String> kill = new ArrayList<>(Arrays.asList("bash", "-c", "kill -KILL \"$@\"", "kill"));
    descendants.forEach(pid -> kill.add(pid.toString()));
    new ProcessBuilder(kill).inheritIO().start();
    awaitEnd(descendants);
  }

  private static List<Long> descendants() throws IOException {
    Map<Long, List<Long>> children = new HashMap<>();
    try (DirectoryStream<Path> processes = Files.newDirectoryStream(PROC, "[0-9]*")) {
      for (Path process : processes) {
        // "pid (name) state parent ...", where the name may hold anything.
        String stat = read(pid(process), "stat");
        if (!stat.isEmpty()) {
          long parent = Long.parseLong(stat.substring(stat.lastIndexOf(')')).split(" ", -1)[2]);
          children.computeIfAbsent(parent, none -> new ArrayList<>()).add(pid(process));
        }
      }
    }
    List<Long> found = new ArrayList<>(children.getOrDefault(self(), emptyList()));
    for (int i = 0; i < found.size(); i++) {
      found.addAll(children.getOrDefault(found.get(i), emptyList()));
    }
    return found;
  }

  private static long pid(Path process) {
    return Long.parseLong(process.getFileName().toString());
  }

  private static String read(long pid, String file) {
    try {
      return new String(Files.readAllBytes(PROC.resolve(pid + "/" + file)), ISO_8859_1);
    } catch (IOException ended) {
      return "";
    }
  }
}
