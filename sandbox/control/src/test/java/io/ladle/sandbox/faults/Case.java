package io.ladle.sandbox.faults;

import io.ladle.sandbox.faults.Point.Event;
import io.ladle.sandbox.faults.Trial.Store;
import java.util.OptionalDouble;
import java.util.Random;

/**
 * One fault for one job.
 *
 * @param share how far through the run's events it strikes; if empty, it strikes at each in turn
 * @param seed of what the fault itself leaves to chance
 */
record Case(
    String name,
    Fault fault,
    Setup setup,
    Store store,
    Event event,
    OptionalDouble share,
    boolean after,
    long seed) {

  static Case draw(String name, Fault fault, JobKind job, Database database, Random random) {
    Setup setup = Setup.draw(job, database, random);
    Store store = job.storeFor(fault.stores.get(random.nextInt(fault.stores.size())));
    Event event = fault.event(job, store, random);
    return new Case(
        name,
        fault,
        event == Event.ROWS ? setup.large() : setup,
        store,
        event,
        OptionalDouble.of(random.nextDouble()),
        // Not every request has an answer to lose.
        random.nextBoolean() && (event == Event.STEP || event == Event.COMMIT),
        random.nextLong());
  }

  /** To stop just after a step leaves what a stop just before the next one would. */
  Case afterEveryStep() {
    return new Case(
        name, fault, setup.fullest(), store, Event.STEP, OptionalDouble.empty(), true, seed);
  }

  Case afterLast(Event kind) {
    return new Case(name, fault, setup.fullest(), store, kind, OptionalDouble.of(1), true, seed);
  }
}
