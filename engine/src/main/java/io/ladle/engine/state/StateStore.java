package io.ladle.engine.state;

import io.ladle.engine.Digest;
import io.ladle.engine.fs.FileSystems;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** What Ladle remembers between runs, under one directory. Nothing is made until it is needed. */
public final class StateStore {
  /** The property that names the directory. */
  public static final String DIRECTORY = "ladle.state-dir";

  private final Configuration configuration;

  public StateStore(Configuration configuration) {
    this.configuration = configuration;
  }

  /** Locks the record of what one run does to one destination. */
  public RunRecord run(String id, String destination) throws IOException {
    Path folder = new Path(folder("runs"), Digest.of(id, destination));
    return new RunRecord(
        StateFile.open(FileSystems.of(folder, configuration), folder, "the run " + id),
        id,
        destination);
  }

  private Path folder(String kind) throws IOException {
    String typed = configuration.getTrimmed(DIRECTORY, "");
    Path root =
        typed.isEmpty()
            ? new Path(FileSystem.get(configuration).getHomeDirectory(), ".ladle")
            : FileSystems.qualified(typed, configuration);
    return new Path(root, kind);
  }
}
