package io.ladle.engine.state;

import io.ladle.engine.LadleException;
import io.ladle.engine.LadleException.Kind;
import io.ladle.engine.Progress;
import io.ladle.engine.Remedy;
import io.ladle.engine.fs.Document;
import io.ladle.engine.fs.PublishedFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** What the attempts of one named run have done to one destination, so that none does it twice. */
public final class RunRecord implements AutoCloseable {
  private static final String FILES = "files";
  private static final String STATUS = "status";
  private static final String ROWS = "rows";
  private static final String COMMITTING = "committing";
  private static final String COMMITTED = "committed";

  private final StateFile file;
  private final Document content;
  private final String id;
  private final String destination;

  RunRecord(StateFile file, String id, String destination) throws IOException {
    this.file = file;
    this.id = id;
    this.destination = destination;
    try {
      content = file.read().set("run", id).set("destination", destination);
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
  }

  /** Returns the files that earlier attempts may have published. */
  public List<PublishedFile> files() {
    return PublishedFile.parse(content.list(FILES));
  }

  /** Records files that are about to be published. */
  public void addFiles(List<PublishedFile> files) throws IOException {
    List<PublishedFile> all = new ArrayList<>(files());
    all.addAll(files);
    file.write(content.setList(FILES, all));
  }

  boolean hasTriedToCommit() {
    return content.get(STATUS).isPresent();
  }

  /**
   * For a destination that commits: returns the rows that an earlier attempt committed, if one did.
   *
   * @throws LadleException if one began to commit, and never learnt the outcome
   */
  public OptionalLong committedRows() {
    String status = content.get(STATUS).orElse("");
    if (status.equals(COMMITTING)) {
      throw new LadleException(
          Kind.UNKNOWN_OUTCOME,
          String.format(
              "An earlier attempt of the run %s never learnt whether its %s rows were committed to %s. Nothing was repeated.",
              id, content.get(ROWS).orElse("?"), destination),
          Remedy.RESOLVE_OUTCOME,
          null);
    }
    return status.equals(COMMITTED)
        ? OptionalLong.of(Long.parseLong(content.get(ROWS).orElse("0")))
        : OptionalLong.empty();
  }

  public void committing(long rows) throws IOException {
    file.write(content.set(STATUS, COMMITTING).set(ROWS, rows));
  }

  /** Records the outcome. If that fails it stays unknown, which repeats nothing either. */
  public void settle(boolean committed, Progress progress) {
    try {
      file.write(committed ? content.set(STATUS, COMMITTED) : content.remove(STATUS).remove(ROWS));
    } catch (IOException e) {
      progress.note(
          "Cannot record the outcome of the run " + id + ": " + LadleException.firstLine(e));
    }
  }

  @Override
  public void close() {
    file.close();
  }
}
