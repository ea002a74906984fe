package io.ladle.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.sandbox.faults.Schedule;
import io.ladle.sandbox.faults.Scoreboard;
import io.ladle.sandbox.faults.Suite;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The short form of docs/fault-suite.md or, given {@code faults.runs}, the long one. */
@ExtendWith(Cluster.Shared.class)
class FaultSuiteIT {
  private static FaultSite site;
  private static Suite suite;

  @BeforeAll
  static void start(Cluster cluster) throws Exception {
    site = new FaultSite(cluster);
    suite = new Suite(site);
  }

  @AfterAll
  static void stop() throws IOException {
    suite.close();
    site.close();
  }

  @Test
  void noFaultLosesOrRepeatsARow() throws Exception {
    long seed = Long.getLong("faults.seed", 1);
    Integer runs = Integer.getInteger("faults.runs");
    Schedule schedule = runs == null ? Schedule.brief(seed) : Schedule.full(seed, runs);

    Scoreboard board = suite.run(schedule.only(System.getProperty("faults.only", "")));

    System.out.println("Seed " + seed + "\n\n" + board);
    assertThat(board.failures()).isEmpty();
    assertThat(board.runs()).isPositive();
  }

  @Test
  void aWriterThatIsKeptWaitingShows() {
    assertThat(suite.waitsBehindLocks(Duration.ofSeconds(2)))
        .hasSize(4)
        .allMatch(millis -> millis > 1000);
  }
}
