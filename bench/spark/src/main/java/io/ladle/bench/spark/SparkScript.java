package io.ladle.bench.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;

/** Runs the file that its argument names: one SQL statement a line, in one session. */
public final class SparkScript {
  private SparkScript() {}

  public static void main(String[] arguments) throws IOException {
    try (SparkSession spark = SparkSession.builder().getOrCreate()) {
      for (String statement : Files.readAllLines(Path.of(arguments[0]))) {
        spark.sql(statement);
      }
    }
  }
}
