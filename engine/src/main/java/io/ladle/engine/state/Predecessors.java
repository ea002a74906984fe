package io.ladle.engine.state;

import io.ladle.engine.LadleException;
import io.ladle.engine.Remedy;
import io.ladle.engine.plan.Increment;
import java.io.IOException;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The windows that a caller's value may have come from. */
final class Predecessors {
  private final LoadIdentity load;
  private final String value;
  private final Set<String> traits;
  private final List<CallerWindow> windows;

  /** Whether one of them went on from another, so that being nearer does not settle it. */
  private boolean isForked;

  Predecessors(List<CallerWindow> all, LoadIdentity load, String value) {
    this.load = load;
    this.value = value;
    traits = CallerWindow.traitsOf(load.filter, load.destination);
    String id = CallerWindow.idOf(load.selection, load.destination);
    List<CallerWindow> akin = only(all, one -> one.touches(value) && !shared(one).isEmpty());
    if (akin.stream().anyMatch(one -> id.equals(one.id()))) {
      // Another that went on from here is either a second caller, or this one in another place.
      windows =
          only(
              akin,
              one ->
                  id.equals(one.id())
                      || (one.endsAt(value) && one.window.follows.equals(Optional.of(id))));
    } else {
      Set<String> followed = followedBy(all);
      Set<String> followedHere =
          followedBy(only(all, one -> one.wentToTheLikeOf(load.destination)));
      // Whoever went on from this load's place to another may be a second load.
      Predicate<CallerWindow> isOpen =
          one ->
              !(one.wentToTheLikeOf(load.destination) ? followedHere : followed).contains(one.id());
      windows = preferring(akin, isOpen.and(one -> one.endsAt(value)));
      isForked =
          windows.stream()
              .anyMatch(isOpen.and(one -> one.endsAt(value) && followed.contains(one.id())));
    }
  }

  private static Set<String> followedBy(List<CallerWindow> followers) {
    Set<String> followed = new HashSet<>();
    followers.forEach(one -> one.window.follows.ifPresent(followed::add));
    return followed;
  }

  /**
   * Returns nothing if there is no such window.
   *
   * @throws LadleException if it matters which one it is, and that cannot be known
   */
  Optional<Start> start(Check check) throws IOException, SQLException {
    List<CallerWindow> found = only(windows, one -> one.startAt(value).bound.taken().isPresent());
    if (found.isEmpty() || (found.size() == 1 && selectsTheSame(found.get(0)))) {
      return found.stream().findFirst().map(one -> one.startAt(value));
    }
    TakenRows now = check.rowsAt(value);
    Predicate<CallerWindow> fits =
        one -> selectsTheSame(one) || takenBy(one).among(now).count() > 0;
    List<CallerWindow> likely =
        isForked ? preferring(found, fits) : nearest(preferring(found, fits));
    CallerWindow first = likely.get(0);
    TakenRows known = known(first, now, check);
    boolean disagree =
        likely.stream()
            .anyMatch(one -> !known(one, now, check).toString().equals(known.toString()));
    // A load with other rows may be another load. The value is then Sqoop's, and covers all rows.
    boolean mayBeOutside =
        load.mode == Increment.Mode.APPEND && !fits.test(first) && known.count() < now.count();
    if ((disagree || mayBeOutside) && !load.merges) {
      throw doubt(check, now, likely);
    }
    return Optional.of(
        new Start(
            Bound.of(Optional.of(value), Optional.of(disagree ? new TakenRows() : known)),
            first.startAt(value).follows));
  }

  private boolean selectsTheSame(CallerWindow one) {
    return one.selection.equals(load.selection);
  }

  private TakenRows takenBy(CallerWindow one) {
    return one.startAt(value).bound.taken().orElseThrow(IllegalStateException::new);
  }

  /** Returns those of the present rows that a window has. */
  private TakenRows known(CallerWindow one, TakenRows now, Check check) {
    TakenRows common = takenBy(one).among(now);
    // A query's own columns may hold its date, so that no hash is ever the same.
    boolean byCount = check.countsRows() && (selectsTheSame(one) || common.count() == 0);
    return byCount && takenBy(one).count() == now.count() ? now : common;
  }

  private Set<String> shared(CallerWindow one) {
    Set<String> shared = new HashSet<>(one.traits);
    shared.retainAll(traits);
    return shared;
  }

  /**
   * Leaves out a window that differs from this run in all that another does, and in more. That more
   * is what tells two callers apart. The same command line's own window outdoes none.
   */
  private List<CallerWindow> nearest(List<CallerWindow> among) {
    List<Set<String>> rivals =
        among.stream()
            .map(this::shared)
            .filter(any -> !any.equals(traits))
            .collect(Collectors.toList());
    return only(
        among,
        one -> {
          Set<String> own = shared(one);
          return rivals.stream()
              .noneMatch(rival -> rival.size() > own.size() && rival.containsAll(own));
        });
  }

  private static List<CallerWindow> only(List<CallerWindow> all, Predicate<CallerWindow> wanted) {
    return all.stream().filter(wanted).collect(Collectors.toList());
  }

  private static List<CallerWindow> preferring(
      List<CallerWindow> all, Predicate<CallerWindow> wanted) {
    return all.stream().anyMatch(wanted) ? only(all, wanted) : all;
  }

  private LadleException doubt(Check check, TakenRows now, List<CallerWindow> likely) {
    return LadleException.usage(
        String.format(
            "%d rows have %s = %s, and Ladle cannot tell which of them this load has: that value may be"
                + " from %s. Nothing was imported. Each load needs a name for its watermark.",
            now.count(),
            check.name(),
            value,
            likely.size() == 1
                ? "outside, or from a run with another filter to "
                    + likely.get(0).window.destination
                : likely.stream()
                    .limit(3)
                    .map(one -> "a run to " + one.window.destination)
                    .collect(Collectors.joining(" or "))),
        Remedy.NAME_WATERMARK);
  }
}
