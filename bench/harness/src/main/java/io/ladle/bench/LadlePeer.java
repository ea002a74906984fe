package io.ladle.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** {@code bin/ladle} with its default flags, in a small heap. */
record LadlePeer(Path checkout) implements Peer {
  private static final String HEAP = "-Xmx256m";

  @Override
  public String name() {
    return "Ladle";
  }

  @Override
  public Spelling spelling() {
    return Spelling.quoted('"');
  }

  @Override
  public List<Candidate> candidates(Transfer transfer) {
    // Twice, since the second run of a kind makes the class archive that later ones start from.
    return Collections.nCopies(
        2, new Candidate(HEAP, (scratch, target) -> command(transfer, scratch, target)));
  }

  private ProcessBuilder command(Transfer transfer, Path scratch, Path target) {
    List<String> words = new ArrayList<>();
    words.addAll(List.of(checkout.resolve("bin/ladle").toString(), transfer.tool()));
    words.addAll(transfer.database().loginFlags(List.of()));
    words.addAll(transfer.flags(target));
    ProcessBuilder command = new ProcessBuilder(words).directory(scratch.toFile());
    Map<String, String> environment = command.environment();
    // The user's own settings could send the output to a cluster.
    environment.keySet().removeIf(name -> name.startsWith("LADLE_") || name.startsWith("HADOOP_"));
    environment.put("LADLE_OPTS", HEAP);
    environment.put("LADLE_STATE_DIR", scratch.resolve("state").toString());
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    return command;
  }
}
