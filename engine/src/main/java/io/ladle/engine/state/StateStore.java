package io.ladle.engine.state;

import io.ladle.engine.Digest;
import io.ladle.engine.fs.Document;
import io.ladle.engine.fs.FileSystems;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** What Ladle remembers between runs, under one directory. Nothing is made until it is needed. */
public final class StateStore {
  /** The property that names the directory. */
  public static final String DIRECTORY = "ladle.state-dir";

  /** The key under which each record has the name that users know it by. Several may share one. */
  public static final String NAME = "name";

  /** The key that says, in words, where a record's rows go. */
  public static final String DESTINATION = "destination";

  /**
   * A record whose status is {@link #COMMITTING} blocks its run until the user says which it was.
   */
  public static final String STATUS = "status";

  public static final String COMMITTING = "committing";
  public static final String COMMITTED = "committed";
  public static final String NOT_COMMITTED = "not-committed";

  /** A kind of record, with a folder of its own. */
  public enum Shelf {
    JOBS,
    WATERMARKS,
    /** The bounds that each named run of an incremental load had. */
    WINDOWS,
    RUNS
  }

  private final Configuration configuration;

  public StateStore(Configuration configuration) {
    this.configuration = configuration;
  }

  /** Locks the record of what one run does to one destination. */
  public RunRecord run(String id, String destination) throws IOException {
    return new RunRecord(
        lock(Shelf.RUNS, Digest.of(id, destination), "the run " + id), id, destination);
  }

  /** {@code id} is a {@link Digest}, and {@code what} names the record for a message. */
  public StateFile lock(Shelf shelf, String id, String what) throws IOException {
    Path folder = new Path(folder(shelf), id);
    return StateFile.open(FileSystems.of(folder, configuration), folder, what);
  }

  /** Waits for a record that is only ever locked for moments. */
  StateFile await(Shelf shelf, String id) throws IOException {
    Path folder = new Path(folder(shelf), id);
    return StateFile.await(FileSystems.of(folder, configuration), folder);
  }

  /** Takes no lock. A record that was never written is empty. */
  public Document read(Shelf shelf, String id) throws IOException {
    Path folder = new Path(folder(shelf), id);
    return StateFile.read(FileSystems.of(folder, configuration), folder);
  }

  /** Returns every record by its id, and takes no lock. */
  public Map<String, Document> list(Shelf shelf) throws IOException {
    Path folder = folder(shelf);
    FileSystem system = FileSystems.of(folder, configuration);
    Map<String, Document> records = new TreeMap<>();
    if (system.exists(folder)) {
      for (FileStatus entry : system.listStatus(folder)) {
        records.put(entry.getPath().getName(), StateFile.read(system, entry.getPath()));
      }
    }
    records.values().removeIf(record -> record.values().isEmpty());
    return records;
  }

  public Path root() throws IOException {
    String typed = configuration.getTrimmed(DIRECTORY, "");
    return typed.isEmpty()
        ? new Path(FileSystem.get(configuration).getHomeDirectory(), ".ladle")
        : FileSystems.qualified(typed, configuration);
  }

  private Path folder(Shelf shelf) throws IOException {
    return new Path(root(), shelf.name().toLowerCase(Locale.ROOT));
  }
}
