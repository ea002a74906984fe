package io.ladle.engine.state;

import io.ladle.engine.fs.Document;
import io.ladle.engine.fs.PublishedFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The rows that one run of an incremental load takes, and where they went. It fills as the run
 * goes.
 */
public final class Window {
  public final Bound from;
  public Bound to;

  /** For a merge, which may read beyond {@link #to}: the greatest value that it reads. */
  public Optional<String> top = Optional.empty();

  /** A value that is safe to pass once {@link #writers} have ended. */
  public Optional<String> held = Optional.empty();

  public Set<String> writers = Collections.emptySet();
  public long rows;

  /** See {@link Start#follows}. */
  Optional<String> follows;

  final Optional<String> run;
  final String destination;
  final List<PublishedFile> files = new ArrayList<>();
  boolean merges;
  boolean hadBase;

  Window(Start start, Optional<String> run, String destination) {
    from = start.bound;
    to = from;
    follows = start.follows;
    this.run = run;
    this.destination = destination;
  }

  static Window read(Document record, String prefix) {
    Window window =
        new Window(
            new Start(Bound.read(record, prefix + "from"), record.get(prefix + "follows")),
            record.get(prefix + StateStore.NAME),
            record.get(prefix + StateStore.DESTINATION).orElse(""));
    window.to = Bound.read(record, prefix + "to");
    window.top = record.get(prefix + "top");
    window.rows = Long.parseLong(record.get(prefix + "rows").orElse("0"));
    window.files.addAll(PublishedFile.parse(record.list(prefix + "files")));
    window.hadBase = record.get(prefix + "had-base").isPresent();
    return window;
  }

  Document write(Document record, String prefix) {
    from.write(record, prefix + "from");
    to.write(record, prefix + "to");
    run.ifPresent(id -> record.set(prefix + StateStore.NAME, id));
    top.ifPresent(value -> record.set(prefix + "top", value));
    follows.ifPresent(id -> record.set(prefix + "follows", id));
    if (hadBase) {
      record.set(prefix + "had-base", true);
    }
    return record
        .set(prefix + StateStore.DESTINATION, destination)
        .set(prefix + "rows", rows)
        .setList(prefix + "files", files);
  }
}
