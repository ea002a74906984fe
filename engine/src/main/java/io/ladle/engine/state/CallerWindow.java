package io.ladle.engine.state;

import io.ladle.engine.Digest;
import io.ladle.engine.fs.Document;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * A window whose last value went to a caller. A caller has no name, and is known by its traits: its
 * SQL and its destination without their numbers, and each of those numbers, some of which are
 * dates.
 */
final class CallerWindow {
  private static final Pattern NUMBER = Pattern.compile("\\d+");
  private static final String SELECTION = "selection";
  private static final String TRAITS = "traits";

  final Window window;
  final String selection;
  final Set<String> traits;

  private CallerWindow(Window window, String selection, Set<String> traits) {
    this.window = window;
    this.selection = selection;
    this.traits = traits;
  }

  static CallerWindow of(LoadIdentity load, Start start, Bound end, String destination) {
    Window ends = new Window(start, Optional.empty(), destination);
    ends.to = end;
    return new CallerWindow(ends, load.selection, traitsOf(load.filter, destination));
  }

  static Set<String> traitsOf(String filter, String destination) {
    Set<String> traits = new TreeSet<>();
    for (String text : new String[] {"sql " + filter, "to " + destination}) {
      String shape = Digest.of(shapeOf(text));
      traits.add(shape);
      Matcher number = NUMBER.matcher(text);
      for (int place = 0; number.find(); place++) {
        traits.add(Digest.of(shape, place, number.group()));
      }
    }
    return traits;
  }

  private static String shapeOf(String text) {
    return NUMBER.matcher(text).replaceAll("0");
  }

  /** Whether its destination is that one, numbers aside. */
  boolean wentToTheLikeOf(String destination) {
    return shapeOf(window.destination).equals(shapeOf(destination));
  }

  static List<CallerWindow> readAll(Document record) {
    List<CallerWindow> all = new ArrayList<>();
    for (String selection : record.list(SELECTION)) {
      String prefix = all.size() + ".";
      all.add(
          new CallerWindow(
              Window.read(record, prefix),
              selection,
              new TreeSet<>(
                  Arrays.asList(StringUtils.split(record.get(prefix + TRAITS).orElse(""))))));
    }
    return all;
  }

  static Document writeAll(List<CallerWindow> all) {
    Document record = new Document();
    for (int i = 0; i < all.size(); i++) {
      CallerWindow one = all.get(i);
      one.window.write(record, i + ".").set(i + "." + TRAITS, String.join(" ", one.traits));
    }
    return record.setList(
        SELECTION, all.stream().map(one -> one.selection).collect(Collectors.toList()));
  }

  /** Equal for the runs of one command line. */
  static String idOf(String selection, String destination) {
    return Digest.of(selection, destination);
  }

  String id() {
    return idOf(selection, window.destination);
  }

  boolean endsAt(String value) {
    return window.to.value().equals(Optional.of(value));
  }

  boolean touches(String value) {
    return endsAt(value) || window.from.value().equals(Optional.of(value));
  }

  /** Returns the start of a run that goes on from this window's end, or else takes it again. */
  Start startAt(String value) {
    return endsAt(value)
        ? new Start(window.to, Optional.of(id()))
        : new Start(window.from, Optional.empty());
  }

  long hashes() {
    return Stream.of(window.from, window.to)
        .mapToLong(
            end -> end.taken().filter(TakenRows::areRemembered).map(TakenRows::count).orElse(0L))
        .sum();
  }
}
