package io.ladle.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OozieReportTest {
  private final Map<Workflow, Spread> seconds =
      new EnumMap<>(
          Map.of(
              Workflow.EMPTY, Spread.of(List.of(5.0)),
              Workflow.LADLE_ONE_MAPPER, Spread.of(List.of(30.0, 5.0, 6.0)),
              Workflow.SQOOP_ONE_MAPPER, Spread.of(List.of(18.0)),
              Workflow.LADLE_FOUR_MAPPERS, Spread.of(List.of(7.0)),
              Workflow.SQOOP_FOUR_MAPPERS, Spread.of(List.of(28.0))));

  @Test
  void showsTheMedianAndTheRange() {
    assertThat(OozieReport.times("Wall", seconds))
        .contains("| `<sqoop>` `-m 1` | Ladle | 6.00 (5.00-30.00) |\n");
  }

  @Test
  void holdsMediansAgainstTheTargetsOfWhatWasTimed() {
    assertThat(OozieReport.targets(seconds).lines().skip(2))
        .containsExactly(
            "| Sqoop, `<sqoop>` `-m 1` | Ladle, `<sqoop>` `-m 1` | 3.00 | at least 3.0 | yes |",
            "| Sqoop, `<sqoop>` `-m 4` | Ladle, `<sqoop>` `-m 4` | 4.00 | at least 5.0 | no |",
            "| Ladle, `<sqoop>` `-m 1` | empty launcher, `<java>` | 1.20 | at most 1.3 | yes |",
            "| Ladle, `<sqoop>` `-m 4` | empty launcher, `<java>` | 1.40 | at most 1.3 | no |");
  }

  @Test
  void bothToolsAreGivenTheSameWorkflow() {
    assertThat(Workflow.LADLE_FOUR_MAPPERS.xml())
        .isEqualTo(Workflow.SQOOP_FOUR_MAPPERS.xml())
        .contains(" -m 4</command>");
  }

  @Test
  void eachRoundIsOpenedByTheNextEntrant() {
    assertThat(Turn.schedule(List.of("a", "b", "c"), 2))
        .map(turn -> turn.round() + turn.entrant())
        .containsExactly("1a", "1b", "1c", "2b", "2c", "2a");
  }
}
