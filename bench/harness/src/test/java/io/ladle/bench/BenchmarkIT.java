package io.ladle.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.testkit.Machine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class BenchmarkIT {
  private static final Path CHECKOUT = Path.of(System.getProperty("ladle.checkout"));
  private static final String RUN = CHECKOUT.resolve("bench/run").toString();

  /**
   * Maven has just built Ladle, this module and its peers, so the script need not do that again.
   */
  @BeforeAll
  static void markAsBuilt() throws IOException {
    for (String module : List.of("sharelib", "bench/harness")) {
      Files.writeString(CHECKOUT.resolve(module + "/target/.built"), "");
    }
  }

  /** The tools' runs are too short to repay the optimizing compiler. */
  private static String smallestRun(String name, String peer, String... more) throws Exception {
    List<String> command =
        new ArrayList<>(List.of("env", "JAVA_TOOL_OPTIONS=-XX:TieredStopAtLevel=1", RUN));
    command.addAll(List.of("--scale", "0.001", "--runs", "1", "--only", name, "--peers", peer));
    command.addAll(List.of(more));
    return Machine.run(command);
  }

  @Test
  @Tag("slow-benchmark")
  void bothToolsExportEveryRowAfterTheirWarmUps() throws Exception {
    assertThat(smallestRun("postgresql-export", "sqoop"))
        .containsSubsequence("warm-up: Ladle", "warm-up: Sqoop", "run 1: Ladle", "run 1: Sqoop")
        .contains("| postgresql-export | 1,500 | Ladle |", "| postgresql-export | 1,500 | Sqoop |");
  }

  @Test
  void bothToolsImportEveryRow() throws Exception {
    assertThat(smallestRun("import", "sqoop", "--no-warm-up"))
        .contains("| import | 6,005 | Ladle |", "| import | 6,005 | Sqoop |")
        .doesNotContain("| import-gzip |", "warm-up:");
  }

  @Test
  @Tag("slow-benchmark")
  void parquetIsCheckedBesideSpark() throws Exception {
    assertThat(smallestRun("import-parquet", "spark", "--no-warm-up"))
        .contains("| import-parquet | 6,005 | Ladle |", "| import-parquet | 6,005 | Spark |");
  }

  @Test
  void theOozieBenchmarkRefusesAnUnknownCaseBeforeItStartsACluster() {
    String oozie = CHECKOUT.resolve("bench/oozie").toString();
    assertThatThrownBy(() -> Machine.run(List.of(oozie, "--only", "ten")))
        .hasMessageContaining("No case is named ten. Choose from: single, twenty")
        .hasMessageNotContaining("Starting");
  }

  @Test
  void refusesAnUnknownCase() {
    assertThatThrownBy(() -> Machine.run(List.of(RUN, "--only", "imprt")))
        .hasMessageContaining("No case is named imprt. Choose from: import, ");
  }
}
