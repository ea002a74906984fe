package io.ladle.sandbox.faults;

import io.ladle.sandbox.faults.Point.Event;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Counts the events of one run, has a reader look after each step, and sets off one fault. */
final class Watch implements Gate {
  interface Strike {
    /** {@code session} is the port of the database connection, if the event was on one. */
    void at(Watch watch, int session) throws Exception;
  }

  /** The steps that a reader may notice: a commit, or one on a path that is not hidden. */
  private static final Pattern VISIBLE =
      Pattern.compile("^commit$|/out(/[^_/ ][^/ ]*|/_SUCCESS)*( |$)");

  private static final Pattern STAGING = Pattern.compile("(create|close) .*/part-[^/]*");

  private final Point point;
  private final Strike strike;
  private final Job job;
  private final Map<Event, Integer> counts = new EnumMap<>(Event.class);
  private final AtomicReference<String> struck = new AtomicReference<>();
  private final List<Throwable> problems;
  private volatile CompletableFuture<?> stalledUntil = CompletableFuture.completedFuture(null);
  private volatile boolean dead;
  private volatile boolean metQuota;

  Watch(Point point, Strike strike, Job job, List<Throwable> problems) {
    this.point = point;
    this.strike = strike;
    this.job = job;
    this.problems = problems;
  }

  /** Makes this step and all that follow fail. */
  void die() throws IOException {
    dead = true;
    enter();
  }

  /** Holds up every call to the file system, heartbeats too. */
  void stallUntil(CompletableFuture<?> end) {
    stalledUntil = end;
    end.join();
  }

  /** Returns the call at which the fault struck, if it did. */
  Optional<String> struck() {
    return Optional.ofNullable(struck.get());
  }

  /** Notes that a fault with a delay came too late. */
  void missed() {
    struck.set(null);
  }

  boolean metQuota() {
    return metQuota;
  }

  synchronized int count(Event event) {
    return counts.getOrDefault(event, 0);
  }

  @Override
  public void enter() throws IOException {
    stalledUntil.join();
    if (dead) {
      throw new IOException("the run is dead");
    }
  }

  @Override
  public <T> T step(String name, Call<T> call) throws IOException {
    enter();
    Call<T> seen = () -> seen(name, call);
    return STAGING.matcher(name).matches()
        ? pass(name, 0, seen, Event.STEP, Event.STAGING)
        : pass(name, 0, seen, Event.STEP);
  }

  void commit(int session, Call<?> call) throws IOException {
    if (dead) {
      enter();
    }
    pass("commit", session, () -> seen("commit", call), Event.STEP, Event.COMMIT, Event.REQUEST);
  }

  <T> T pass(String name, int session, Call<T> call, Event... events) throws IOException {
    boolean hit = reaches(events) && struck.compareAndSet(null, name);
    if (hit && !point.after()) {
      strike(session);
    }
    try {
      return call.make();
    } finally {
      if (hit && point.after()) {
        strike(session);
      }
    }
  }

  private synchronized boolean reaches(Event... events) {
    Stream.of(events).forEach(event -> counts.merge(event, 1, Integer::sum));
    return point.number() > 0 && count(point.event()) == point.number();
  }

  private void strike(int session) throws IOException {
    try {
      strike.at(this, session);
    } catch (IOException intended) {
      throw intended;
    } catch (Exception e) {
      problems.add(e);
    }
  }

  /** The runs of a job take turns with its reader, who so sees each state that they pass. */
  private <T> T seen(String name, Call<T> call) throws IOException {
    synchronized (job) {
      try {
        return call.make();
      } catch (IOException e) {
        metQuota |= e.toString().contains("Quota");
        throw e;
      } finally {
        try {
          if (VISIBLE.matcher(name).find()) {
            job.look();
          }
        } catch (Exception | AssertionError e) {
          problems.add(new AssertionError("a reader, after " + name + ": " + e.getMessage(), e));
        }
      }
    }
  }
}
