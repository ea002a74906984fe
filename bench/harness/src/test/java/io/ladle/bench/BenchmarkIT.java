package io.ladle.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.testkit.Machine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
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

  private static String smallestRun(String cases, String peer) throws Exception {
    return Machine.run(
        List.of(RUN, "--scale", "0.001", "--runs", "1", "--only", cases, "--peers", peer));
  }

  @Test
  void bothToolsImportAndExportEveryRow() throws Exception {
    assertThat(smallestRun("import,postgresql-export", "sqoop"))
        .contains(
            "| import | 6,005 | Ladle |",
            "| import | 6,005 | Sqoop |",
            "| postgresql-export | 1,500 | Ladle |",
            "| postgresql-export | 1,500 | Sqoop |")
        .doesNotContain("| import-gzip |");
  }

  @Test
  void parquetIsCheckedBesideSpark() throws Exception {
    assertThat(smallestRun("import-parquet", "spark"))
        .contains("| import-parquet | 6,005 | Ladle |", "| import-parquet | 6,005 | Spark |");
  }

  @Test
  void refusesAnUnknownCase() {
    assertThatThrownBy(() -> Machine.run(List.of(RUN, "--only", "imprt")))
        .hasMessageContaining("No case is named imprt. Choose from: import, ");
  }
}
