package io.ladle.bench.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;

/** One import or export through Spark JDBC. Each argument is one of its options, as name=value. */
public final class SparkTransfer {
  private SparkTransfer() {}

  public static void main(String[] arguments) throws IOException {
    Map<String, String> options = new HashMap<>();
    for (String argument : arguments) {
      String[] pair = argument.split("=", 2);
      options.put(pair[0], pair[1]);
    }
    options.put("password", Files.readString(Path.of(take(options, "passwordFile"))));
    SparkSession spark =
        SparkSession.builder().config("spark.sql.legacy.charVarcharAsString", true).getOrCreate();
    if (options.containsKey("target")) {
      String target = take(options, "target");
      String format = take(options, "format");
      var writer = table(spark, options).write();
      switch (format) {
        case "parquet", "orc" -> writer.format(format).save(target);
        default ->
            writer
                .option("compression", format.equals("gzip") ? "gzip" : "none")
                // It trims text unless told not to.
                .option("ignoreLeadingWhiteSpace", false)
                .option("ignoreTrailingWhiteSpace", false)
                .csv(target);
      }
    } else {
      String source = take(options, "source");
      String separator = take(options, "sep");
      spark
          .read()
          .schema(table(spark, options).schema())
          .option("sep", separator)
          .csv(source)
          .write()
          .format("jdbc")
          .options(options)
          .mode(SaveMode.Append)
          .save();
    }
    spark.stop();
  }

  private static Dataset<Row> table(SparkSession spark, Map<String, String> options) {
    return spark.read().format("jdbc").options(options).load();
  }

  /** Removes an argument that is not for the driver. */
  private static String take(Map<String, String> options, String name) {
    return Objects.requireNonNull(options.remove(name), name);
  }
}
