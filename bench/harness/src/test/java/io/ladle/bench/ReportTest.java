package io.ladle.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ReportTest {
  private static final Result LADLE =
      new Result(
          "Ladle",
          "-Xmx256m",
          7_500_000,
          List.of(
              new Usage(9, 1, 5, 100_000_000),
              new Usage(1, 3, 4, 300_000_000),
              new Usage(2, 8, 9, 200_000_000)));

  @Test
  void showsMediansTheRangeAndTheHighestPeak() {
    assertThat(Report.lines("import", 6_001_215, List.of(LADLE)))
        .isEqualTo(
            "| import | 6,001,215 | Ladle | 2.00 (1.00-9.00) | 1.00 | 3.0 | 5.0 | 300 | 7.5"
                + " | `-Xmx256m` |\n");
  }

  @Test
  void dividesEachPeersMedianByLadlesAndListsTheFastestPeerFirst() {
    String lines =
        Report.lines("import", 9, List.of(LADLE, peer("Slow", 6, 9), peer("Quick", 0.5, 1.5)));

    assertThat(lines.lines())
        .satisfiesExactly(
            first -> assertThat(first).contains("| Ladle |"),
            second -> assertThat(second).contains("| Quick | 1.00 (0.50-1.50) | 0.50 |"),
            third -> assertThat(third).contains("| Slow | 7.50 (6.00-9.00) | 3.75 |"));
  }

  private static Result peer(String name, double firstWall, double secondWall) {
    return new Result(
        name, "-m 2", 0, List.of(new Usage(firstWall, 1, 1, 1), new Usage(secondWall, 1, 1, 1)));
  }
}
