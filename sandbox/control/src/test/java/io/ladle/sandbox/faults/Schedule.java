package io.ladle.sandbox.faults;

import io.ladle.sandbox.faults.Point.Event;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Which cases there are. A case follows from its name and the seed alone, so one can be run again
 * without the others.
 */
public final class Schedule {
  private record Entry(Fault fault, JobKind job, String label, UnaryOperator<Case> aim) {
    String name() {
      return fault + "/" + job + "/" + label;
    }
  }

  private final long seed;
  private final List<Entry> entries = new ArrayList<>();

  private Pattern wanted = Pattern.compile("");

  private Schedule(long seed) {
    this.seed = seed;
  }

  /** Every fault, every step of three jobs, and some of each other kind of job. */
  public static Schedule brief(long seed) {
    Schedule schedule = new Schedule(seed);
    schedule.addLaunchers();
    for (JobKind job : List.of(JobKind.WATERMARK_ID, JobKind.REPLACE, JobKind.INSERT_ID)) {
      schedule.addSweep(job);
    }
    List<Fault> cheap =
        List.of(
            Fault.STOP_TWICE,
            Fault.FAILED_CALL,
            Fault.STALL,
            Fault.TWO_AT_ONCE,
            Fault.KILLED_CONNECTION,
            Fault.FULL_QUOTA);
    List<Fault> costly = List.of(Fault.KILL_9, Fault.KILLED_IN_MID_CHUNK, Fault.DATABASE_RESTART);
    schedule.addSeeded(
        Stream.of(List.of(Fault.STOP_IN_FULL_QUOTA), costly, costly, cheap, cheap, cheap, cheap)
            .flatMap(List::stream)
            .toList(),
        Stream.of(JobKind.values())
            .filter(job -> !job.has("HIVE") && !job.has("BATCHED"))
            .toList());
    schedule.addSeeded(
        List.of(Fault.STOP_TWICE, Fault.FAILED_CALL),
        List.of(JobKind.INSERT_BATCHED, JobKind.HIVE_WATERMARK_WINDOWS));
    return schedule;
  }

  /** Every step of every job, and {@code count} runs with the other faults. */
  public static Schedule full(long seed, int count) {
    Schedule schedule = new Schedule(seed);
    schedule.addLaunchers();
    // On the other database: only PostgreSQL can say how a commit ended.
    schedule.addLauncher(JobKind.INSERT_ID, "committed-2", Event.COMMIT);
    for (JobKind job : JobKind.values()) {
      schedule.addSweep(job);
    }
    List<Fault> deck = new ArrayList<>();
    Stream.of(Fault.values())
        .forEach(fault -> deck.addAll(Collections.nCopies(fault.share, fault)));
    Collections.shuffle(deck, new Random(seed));
    schedule.addSeeded(
        IntStream.range(0, count).mapToObj(i -> deck.get(i % deck.size())).toList(),
        List.of(JobKind.values()));
    return schedule;
  }

  /** Keeps the cases whose names have a match. */
  public Schedule only(String regex) {
    wanted = Pattern.compile(regex);
    return this;
  }

  /** The launchers that die when their rows are in, so that a second start must add none. */
  private void addLaunchers() {
    addLauncher(JobKind.INSERT_ID, "committed", Event.COMMIT);
    addLauncher(JobKind.APPEND_ID, "published", Event.STEP);
  }

  private void addLauncher(JobKind job, String label, Event last) {
    entries.add(new Entry(Fault.KILLED_LAUNCHER, job, label, one -> one.afterLast(last)));
  }

  private void addSweep(JobKind job) {
    entries.add(new Entry(Fault.STOP, job, "every", Case::afterEveryStep));
  }

  /** Deals the jobs out in turn, and starts a new order for each round of them. */
  private void addSeeded(List<Fault> faults, List<JobKind> jobs) {
    Random random = new Random(seed);
    List<JobKind> left = new ArrayList<>();
    for (int i = 0; i < faults.size(); i++) {
      Fault fault = faults.get(i);
      if (left.stream().noneMatch(fault::suits)) {
        List<JobKind> all = new ArrayList<>(jobs);
        Collections.shuffle(all, random);
        left.addAll(all);
      }
      JobKind job = left.stream().filter(fault::suits).findFirst().orElseThrow();
      left.remove(job);
      entries.add(new Entry(fault, job, Integer.toString(i + 1), UnaryOperator.identity()));
    }
  }

  List<Case> cases(List<Database> databases) {
    Map<Fault, Integer> turns = new HashMap<>();
    List<Case> cases = new ArrayList<>();
    for (Entry entry : entries) {
      // Each pair of a fault's cases has both databases, and the next pair the other order.
      int turn = turns.merge(entry.fault, 1, Integer::sum);
      Database database = databases.get(Math.floorMod(seed + turn / 2, databases.size()));
      Random random =
          new Random(new SplittableRandom(31 * seed + entry.name().hashCode()).nextLong());
      if (wanted.matcher(entry.name()).find()) {
        cases.add(
            entry.aim.apply(Case.draw(entry.name(), entry.fault, entry.job, database, random)));
      }
    }
    return cases;
  }
}
