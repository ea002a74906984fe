package io.ladle.testkit;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads from Linux's /proc which files and sockets processes have open. */
public final class OpenFiles {
  /** 127.0.0.1 and the same in IPv6, as the kernel's tables spell them. */
  public static final List<String> LOOPBACK =
      List.of("0100007F", "0000000000000000FFFF00000100007F");

  private static final String LISTEN = "0A";

  private OpenFiles() {}

  public static Set<String> of(List<ProcessHandle> processes) {
    Set<String> open = new HashSet<>();
    processes.forEach(process -> addOpenFiles(process, open));
    return open;
  }

  /** Returns each listening TCP socket as {@code ADDRESS:PORT} in hexadecimal. */
  public static Set<String> listening(List<ProcessHandle> processes) throws IOException {
    Set<String> open = of(processes);
    Set<String> sockets = new HashSet<>();
    for (String table : List.of("/proc/net/tcp", "/proc/net/tcp6")) {
      // A kernel without IPv6 has no table for it.
      for (String line :
          Files.exists(Path.of(table)) ? Files.readAllLines(Path.of(table)) : List.<String>of()) {
        String[] fields = line.strip().split("\\s+", -1);
        if (fields[3].equals(LISTEN) && open.contains("socket:[" + fields[9] + "]")) {
          sockets.add(fields[1]);
        }
      }
    }
    return sockets;
  }

  /** Skips a process that ends, or a file that is closed, while it is being looked at. */
  private static void addOpenFiles(ProcessHandle process, Set<String> open) {
    File[] descriptors = new File("/proc/" + process.pid() + "/fd").listFiles();
    for (File descriptor : descriptors == null ? new File[0] : descriptors) {
      try {
        open.add(Files.readSymbolicLink(descriptor.toPath()).toString());
      } catch (IOException closed) {
        // It is no longer open.
      }
    }
  }
}
