package io.ladle.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.testkit.Machine;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class BenchmarkIT {
  private static final String RUN =
      Path.of(System.getProperty("ladle.checkout"), "bench/run").toString();

  @Test
  void bothToolsImportAndExportEveryRow() throws Exception {
    String output =
        Machine.run(
            List.of(
                RUN,
                "--scale",
                "0.001",
                "--runs",
                "1",
                "--only",
                "import,postgresql-export",
                "--peers",
                "sqoop"));

    assertThat(output)
        .contains(
            "| import | 6,005 | Ladle |",
            "| import | 6,005 | Sqoop |",
            "| postgresql-export | 1,500 | Ladle |",
            "| postgresql-export | 1,500 | Sqoop |")
        .doesNotContain("| import-gzip |");
  }

  @Test
  void parquetIsCheckedBesideSpark() throws Exception {
    assertThat(
            Machine.run(
                List.of(
                    RUN,
                    "--scale",
                    "0.001",
                    "--runs",
                    "1",
                    "--only",
                    "import-parquet",
                    "--peers",
                    "spark")))
        .contains("| import-parquet | 6,005 | Ladle |", "| import-parquet | 6,005 | Spark |");
  }

  @Test
  void refusesAnUnknownCase() {
    assertThatThrownBy(() -> Machine.run(List.of(RUN, "--only", "imprt")))
        .hasMessageContaining("No case is named imprt. Choose from: import, ");
  }
}
