package io.ladle.cli;

import io.ladle.engine.LadleException;
import io.ladle.engine.Names;
import io.ladle.engine.fs.Document;
import io.ladle.engine.state.StateFile;
import io.ladle.engine.state.StateStore;
import io.ladle.engine.state.StateStore.Shelf;
import io.ladle.engine.state.Watermarks;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Shows what Ladle remembers, and changes it where only the user can know better. */
final class StateTool {

  private static final String USAGE =
      "The state tool takes show [NAME], reset NAME or resolve NAME. Quote a name that has spaces.";

  private final StateStore store;
  private final PrintStream out;

  StateTool(StateStore store, PrintStream out) {
    this.store = store;
    this.out = out;
  }

  void run(Arguments arguments) {
    List<String> words = arguments.operands();
    String verb = words.isEmpty() ? "" : words.get(0);
    if (!(words.size() == 2 && verb.matches("show|reset|resolve"))
        && !(words.size() == 1 && verb.equals("show"))) {
      throw LadleException.usage(USAGE);
    }
    allowOnlyFor("reset", verb, arguments, Option.LAST_VALUE);
    allowOnlyFor("resolve", verb, arguments, Option.COMMITTED);
    allowOnlyFor("resolve", verb, arguments, Option.NOT_COMMITTED);
    try {
      if (words.size() == 1) {
        summarize();
      } else if (verb.equals("show")) {
        show(words.get(1));
      } else if (verb.equals("reset")) {
        reset(words.get(1), arguments.value(Option.LAST_VALUE));
      } else {
        resolve(words.get(1), outcome(arguments));
      }
    } catch (IOException e) {
      throw SavedJobs.stateFailure(e);
    }
  }

  private static void allowOnlyFor(String its, String verb, Arguments arguments, Option option) {
    if (arguments.has(option) && !verb.equals(its)) {
      throw LadleException.usage(option + " goes with state " + its + ".");
    }
  }

  private static String outcome(Arguments arguments) {
    if (arguments.has(Option.COMMITTED) == arguments.has(Option.NOT_COMMITTED)) {
      throw LadleException.usage(
          "state resolve needs either " + Option.COMMITTED + " or " + Option.NOT_COMMITTED + ".");
    }
    return arguments.has(Option.COMMITTED) ? StateStore.COMMITTED : StateStore.NOT_COMMITTED;
  }

  private void summarize() throws IOException {
    List<Entry> all = all();
    Set<String> jobs =
        all.stream().filter(Entry::isIncrementalJob).map(Entry::name).collect(Collectors.toSet());
    List<String> lines = new ArrayList<>();
    for (Entry entry : all) {
      if (entry.isUnresolved()) {
        lines.add("unresolved " + entry.name() + ": " + entry.place());
      }
    }
    for (Entry entry : all) {
      if (entry.shelf == Shelf.WATERMARKS) {
        lines.add(
            (jobs.contains(entry.name()) ? "job " : "watermark ")
                + entry.name()
                + ": "
                + startOf(entry.content.get(Watermarks.VALUE)));
      }
    }
    if (lines.isEmpty()) {
      out.println("There is no watermark and nothing unresolved in " + store.root() + ".");
    }
    lines.forEach(out::println);
  }

  private static String startOf(Optional<String> value) {
    return value.map(last -> "last value " + last).orElse("at the beginning");
  }

  private void show(String name) throws IOException {
    for (Entry entry :
        find(
            name,
            entry ->
                entry.isCalled(name)
                    || entry.content.get(Watermarks.OWNER).equals(Optional.of(name)))) {
      out.printf(
          "%s%s %s, id %s%n",
          entry.isUnresolved() ? "unresolved " : "", entry.kind(), entry.name(), entry.id);
      entry.content.values().forEach((key, value) -> out.println("  " + key + " = " + value));
    }
  }

  private void reset(String name, Optional<String> value) throws IOException {
    List<Entry> found =
        find(
            name,
            entry ->
                entry.isCalled(name) && (entry.shelf != Shelf.JOBS || entry.isIncrementalJob()));
    List<Entry> runs = found.stream().filter(Entry::belongsToRun).collect(Collectors.toList());
    if (runs.isEmpty()) {
      String watermark = found.get(0).name();
      // Going back to a value must not let a merge overlook that its base has gone.
      boolean hasBase =
          found.stream().anyMatch(entry -> entry.content.get(Watermarks.BASE).isPresent());
      new Watermarks(store).start(watermark, value, hasBase);
      out.println("watermark " + watermark + ": " + startOf(value));
      return;
    }
    if (runs.size() < found.size()) {
      throw ambiguous(name, found);
    }
    if (value.isPresent()) {
      throw LadleException.usage(
          name + " is a run, and only a watermark takes " + Option.LAST_VALUE + ".");
    }
    for (Entry entry : runs) {
      try (StateFile file = lock(entry)) {
        file.delete();
      }
      out.println("Forgot the " + entry.kind() + " " + entry.name() + ": " + entry.place());
    }
  }

  private void resolve(String name, String outcome) throws IOException {
    List<Entry> open =
        find(name, entry -> entry.isCalled(name)).stream()
            .filter(Entry::isUnresolved)
            .collect(Collectors.toList());
    if (open.size() > 1) {
      throw ambiguous(name, open);
    }
    for (Entry entry : open) {
      try (StateFile file = lock(entry)) {
        // Its owner may have been alive, and have settled it since.
        Entry current = new Entry(entry.shelf, entry.id, file.read());
        if (current.isUnresolved()) {
          file.write(current.content.set(StateStore.STATUS, outcome));
          out.println(outcome + " " + entry.name() + ": " + entry.place());
          return;
        }
      }
    }
    throw LadleException.usage(name + " has no unknown outcome. Nothing was changed.");
  }

  private StateFile lock(Entry entry) throws IOException {
    return store.lock(entry.shelf, entry.id, "the " + entry.kind() + " " + entry.name());
  }

  private static LadleException ambiguous(String name, List<Entry> entries) {
    return LadleException.usage(
        "Several records are called "
            + name
            + ". Give the id of one instead: "
            + entries.stream()
                .map(entry -> entry.kind() + " with " + entry.place())
                .collect(Collectors.joining("; ")));
  }

  /** Returns at least one record. */
  private List<Entry> find(String name, Predicate<Entry> wanted) throws IOException {
    List<Entry> all = all();
    List<Entry> found = all.stream().filter(wanted).collect(Collectors.toList());
    if (found.isEmpty()) {
      throw LadleException.usage(
          String.format(
              "There is no watermark or run %s in %s.%s",
              name,
              store.root(),
              Names.suggestion(
                  name,
                  all.stream()
                      .map(Entry::name)
                      .filter(other -> !other.equals(name))
                      .collect(Collectors.toSet()))));
    }
    return found;
  }

  private List<Entry> all() throws IOException {
    List<Entry> entries = new ArrayList<>();
    for (Shelf shelf : Shelf.values()) {
      store.list(shelf).forEach((id, content) -> entries.add(new Entry(shelf, id, content)));
    }
    entries.sort(
        Comparator.comparing((Entry entry) -> !entry.isUnresolved())
            .thenComparing(entry -> entry.shelf)
            .thenComparing(Entry::name));
    return entries;
  }

  /** A record, and where it is kept. */
  private static final class Entry {
    final Shelf shelf;
    final String id;
    final Document content;

    Entry(Shelf shelf, String id, Document content) {
      this.shelf = shelf;
      this.id = id;
      this.content = content;
    }

    String name() {
      return content.get(StateStore.NAME).orElse(id);
    }

    String kind() {
      return StringUtils.removeEnd(shelf.name().toLowerCase(Locale.ROOT), "s");
    }

    String place() {
      return "id "
          + id
          + content.get(StateStore.DESTINATION).map(where -> ", to " + where).orElse("");
    }

    boolean isCalled(String typed) {
      return name().equals(typed) || id.equals(typed);
    }

    boolean isUnresolved() {
      return content.get(StateStore.STATUS).equals(Optional.of(StateStore.COMMITTING));
    }

    boolean isIncrementalJob() {
      return shelf == Shelf.JOBS
          && SavedJob.in(content).filter(SavedJob::isIncremental).isPresent();
    }

    boolean belongsToRun() {
      return shelf == Shelf.RUNS || shelf == Shelf.WINDOWS;
    }
  }
}
