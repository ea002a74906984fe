package io.ladle.engine.state;

import io.ladle.engine.Digest;
import io.ladle.engine.LadleException;
import io.ladle.engine.Progress;
import io.ladle.engine.Remedy;
import io.ladle.engine.fs.Acknowledgement;
import io.ladle.engine.fs.Document;
import io.ladle.engine.fs.PublishedFile;
import io.ladle.engine.fs.StagedDirectory;
import io.ladle.engine.plan.HivePlan;
import io.ladle.engine.plan.ImportPlan;
import io.ladle.engine.plan.Increment;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * An incremental load's record, locked for one run. A window is noted as pending before it may
 * appear, and the watermark moves only once it has; the next run settles what a dead one left.
 */
public final class Watermark implements AutoCloseable {
  private static final String PENDING = "pending";
  private static final String GIVEN = "given";
  private static final String FILLED = "filled";
  private static final String UNREGISTERED = "unregistered";
  private static final String HELD = "held";
  private static final String HELD_BY = "held.by";
  private static final String BASE_RUN = Watermarks.BASE + ".run";

  private final ImportPlan plan;
  private final Increment.Keeper keeper;
  private final LoadIdentity load;
  private final Configuration configuration;
  private final Progress progress;
  private final StateStore store;
  private final CallerWindows callers;
  private final StateFile file;
  private final Document record;
  private final Window window;
  private boolean replay;

  public Watermark(ImportPlan plan, Check check, Configuration configuration, Progress progress)
      throws IOException, SQLException {
    this.plan = plan;
    this.configuration = configuration;
    this.progress = progress;
    Increment increment = plan.increment().orElseThrow(IllegalArgumentException::new);
    keeper = increment.keeper();
    Optional<String> given = increment.lastValue().flatMap(check::spelled);
    load = new LoadIdentity(plan, check.name(), check.zone(), configuration);
    store = new StateStore(configuration);
    callers = new CallerWindows(store, load);
    file = new Watermarks(store).lock(load.name);
    try {
      record = file.read();
      load.claim(record, store);
      Optional<Window> unreported = settle(given);
      Bound stored = Bound.read(record, Watermarks.VALUE);
      if (!stored.taken().isPresent()) {
        stored = Bound.of(stored.value().flatMap(check::spelled), Optional.empty());
      }
      boolean overrides = overrides(increment.lastValue());
      Optional<Window> earlier =
          windowOf(plan.runId()).filter(found -> !overrides || found.from.value().equals(given));
      replay = earlier.isPresent();
      boolean goesOn = !overrides || given.equals(stored.value());
      if (earlier.isPresent()) {
        window = earlier.get();
      } else if (unreported.isPresent()) {
        window = again(unreported.get());
      } else {
        Start own = Start.at(goesOn ? stored : Bound.of(given, Optional.empty()));
        window = next(callers.start(given, check).orElse(own), goesOn);
      }
      window.merges = load.merges;
      if (goesOn && !replay) {
        refuseToOverwrite();
      }
      if (!goesOn
          && !replay
          && keeper != Increment.Keeper.CALLER
          && keeper != Increment.Keeper.JOB) {
        // The value counts only now, so it must hold even if this run fails.
        window.from.write(record, Watermarks.VALUE);
      }
    } catch (IOException | SQLException | RuntimeException e) {
      file.close();
      throw e;
    }
  }

  private void refuseToOverwrite() {
    if (plan.hive().filter(HivePlan::overwrites).isPresent()
        && record.get(FILLED).equals(Optional.of(load.destination))) {
      throw LadleException.usage(
          "Overwriting "
              + load.destination
              + " would lose the earlier window that it holds. Append to it, or name another partition.");
    }
  }

  /** A node's or a named load's value is only where it begins, until somebody changes it. */
  private boolean overrides(Optional<String> typed) {
    if (keeper == Increment.Keeper.CALLER || !typed.isPresent()) {
      return keeper == Increment.Keeper.CALLER;
    }
    boolean changed = keeper == Increment.Keeper.JOB || !typed.equals(record.get(GIVEN));
    record.set(GIVEN, typed.get());
    return changed;
  }

  /** Returns the window of a dead run whose caller asks for it again, never having heard of it. */
  private Optional<Window> settle(Optional<String> given) throws IOException {
    if (!record.get(PENDING + "." + StateStore.DESTINATION).isPresent()) {
      return Optional.empty();
    }
    Window pending = Window.read(record, PENDING + ".");
    Optional<String> status = record.get(StateStore.STATUS);
    if (status.equals(Optional.of(StateStore.COMMITTING))) {
      throw new LadleException(
          LadleException.Kind.UNKNOWN_OUTCOME,
          String.format(
              "An earlier run of %s never learnt whether its %d rows were committed to %s. Nothing was repeated.",
              load.name, pending.rows, pending.destination),
          Remedy.RESOLVE_OUTCOME,
          null);
    }
    boolean askedAgain = keeper == Increment.Keeper.CALLER && pending.from.value().equals(given);
    if (askedAgain && !status.isPresent() && !isRemembered(pending)) {
      finishPublishing(pending);
      return Optional.of(pending);
    }
    if (status.isPresent()
        ? !status.get().equals(StateStore.COMMITTED)
        : !finishPublishing(pending)) {
      return Optional.empty();
    }
    advance(pending);
    progress.note("A run that stopped had published its rows, so they were not taken again.");
    if (askedAgain) {
      return Optional.of(new Window(Start.at(pending.to), pending.run, pending.destination));
    }
    List<PublishedFile> files = new ArrayList<>(unregistered());
    files.addAll(pending.files);
    file.write(record.remove(PENDING).remove(StateStore.STATUS).setList(UNREGISTERED, files));
    return Optional.empty();
  }

  /** Returns whether the window was published. */
  private boolean finishPublishing(Window pending) throws IOException {
    if (pending.files.isEmpty() || isRemembered(pending)) {
      return true;
    }
    // The staging belongs to the file's directory or, for partitions, to one above it.
    Path newest = pending.files.get(pending.files.size() - 1).path();
    for (Path at = newest.getParent(); at != null && !at.isRoot(); at = at.getParent()) {
      StagedDirectory.recover(at, configuration, progress);
    }
    return !PublishedFile.present(pending.files, configuration).isEmpty();
  }

  /** A window is remembered only once it is published. Its files may have been deleted since. */
  private boolean isRemembered(Window pending) throws IOException {
    return windowOf(pending.run)
        .filter(known -> known.files.containsAll(pending.files))
        .isPresent();
  }

  private Optional<Window> windowOf(Optional<String> run) throws IOException {
    return run.isPresent()
        ? Optional.of(store.read(StateStore.Shelf.WINDOWS, Digest.of(load.name, run.get())))
            .filter(found -> !found.values().isEmpty())
            .map(found -> Window.read(found, ""))
        : Optional.empty();
  }

  private Window again(Window unreported) {
    Window again = next(new Start(unreported.from, unreported.follows), true);
    again.files.addAll(unreported.files);
    return again;
  }

  private Window next(Start start, boolean goesOn) {
    Window next = new Window(start, plan.runId(), load.destination);
    next.hadBase = goesOn && next.from.value().isPresent() && hasBase();
    next.held = record.get(HELD);
    next.writers = new TreeSet<>(record.list(HELD_BY));
    return next;
  }

  private boolean hasBase() {
    return record
        .get(Watermarks.BASE)
        .filter(base -> base.equals(load.destination) || base.equals(Watermarks.ANYWHERE))
        .isPresent();
  }

  /** Returns this run's window. Unless it is a replay, the caller says where it ends. */
  public Window window() {
    return window;
  }

  /** Whether this run has published a window before, and now takes the same one again. */
  public boolean isReplay() {
    return replay;
  }

  /** Returns the files that this run's replace. */
  public List<PublishedFile> superseded() {
    return new ArrayList<>(window.files);
  }

  /** Returns the files that a dead run had published. */
  public List<PublishedFile> unregistered() {
    return PublishedFile.parse(record.list(UNREGISTERED));
  }

  /** Whether rows of other windows have been merged into this run's destination. */
  public boolean expectsBase() {
    return window.hadBase || (replay && hasBase() && !record.get(BASE_RUN).equals(plan.runId()));
  }

  /** With no files, the outcome is one that only the user can look up. */
  public void committing(Optional<List<PublishedFile>> files) throws IOException {
    files.ifPresent(window.files::addAll);
    if (replay) {
      remember(window);
      return;
    }
    window.write(record.remove(PENDING).remove(StateStore.STATUS), PENDING + ".");
    if (!files.isPresent()) {
      record.set(StateStore.STATUS, StateStore.COMMITTING);
    }
    file.write(record.set(StateStore.DESTINATION, load.destination));
  }

  /**
   * Records how the publishing ended.
   *
   * @throws LadleException if a published window stays on record as that of a run that died
   */
  public void settle(boolean published) {
    try {
      Acknowledgement.record(() -> write(published));
    } catch (IOException e) {
      if (published && !replay && !window.merges) {
        throw Acknowledgement.failure(
            String.format(
                "The rows%s are published in %s",
                window.to.value().map(value -> " up to " + value).orElse(""), load.destination),
            "the same command repeats none of them",
            e);
      }
      progress.note("Cannot record this run in " + load.name + ": " + LadleException.firstLine(e));
    }
  }

  private void write(boolean published) throws IOException {
    if (published && (!replay || isUnrecordedMerge())) {
      advance(window);
      record.remove(HELD).setList(HELD_BY, new ArrayList<>(window.writers));
      window.held.ifPresent(value -> record.set(HELD, value));
    }
    if (published) {
      record.remove(UNREGISTERED);
    }
    if (published || record.get(StateStore.STATUS).equals(Optional.of(StateStore.COMMITTING))) {
      file.write(record.remove(PENDING).remove(StateStore.STATUS));
    }
  }

  /** A merge notes nothing as pending, so it can die between its window's record and this one. */
  private boolean isUnrecordedMerge() {
    return window.merges && record.get(Watermarks.VALUE).equals(window.from.value());
  }

  private void advance(Window published) throws IOException {
    remember(published);
    callers.keep(published);
    published.to.write(record, Watermarks.VALUE);
    record.set(StateStore.DESTINATION, published.destination);
    if (published.rows > 0) {
      record.set(FILLED, published.destination);
    }
    if (published.merges && (published.hadBase || published.rows > 0)) {
      record.remove(Watermarks.BASE).set(Watermarks.BASE, published.destination);
      published.run.ifPresent(id -> record.set(BASE_RUN, id));
    } else if (published.merges) {
      record.remove(Watermarks.BASE);
    }
  }

  private void remember(Window published) throws IOException {
    if (!published.run.isPresent()) {
      return;
    }
    String id = Digest.of(load.name, published.run.get());
    try (StateFile kept = store.await(StateStore.Shelf.WINDOWS, id)) {
      // A run that has been taken for dead must not replace its successor's window.
      file.verify();
      kept.write(published.write(new Document(), "").set(Watermarks.OWNER, load.name));
    }
  }

  @Override
  public void close() {
    file.close();
  }
}
