package io.ladle.bench;

import com.google.common.collect.Iterables;
import io.trino.tpch.Distributions;
import io.trino.tpch.LineItem;
import io.trino.tpch.LineItemGenerator;
import io.trino.tpch.TextPool;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;

/** TPC-H's {@code lineitem}. */
final class Lineitem {
  /** Comments hold commas, but never this. */
  static final char DELIMITER = '|';

  private static final List<String> COLUMNS =
      List.of(
          "l_orderkey BIGINT",
          "l_partkey INT",
          "l_suppkey INT",
          "l_linenumber INT",
          "l_quantity DECIMAL(15,2)",
          "l_extendedprice DECIMAL(15,2)",
          "l_discount DECIMAL(15,2)",
          "l_tax DECIMAL(15,2)",
          "l_returnflag CHAR(1)",
          "l_linestatus CHAR(1)",
          "l_shipdate DATE",
          "l_commitdate DATE",
          "l_receiptdate DATE",
          "l_shipinstruct CHAR(25)",
          "l_shipmode CHAR(10)",
          "l_comment VARCHAR(44)");

  private Lineitem() {}

  static Table table(String name) {
    List<String> names = COLUMNS.stream().map(c -> c.substring(0, c.indexOf(' '))).toList();
    return new Table(name, names, "l_orderkey");
  }

  static String createStatement(Table table) {
    return "CREATE TABLE %s (%s NOT NULL, PRIMARY KEY (l_orderkey, l_linenumber))"
        .formatted(table.name(), String.join(" NOT NULL, ", COLUMNS));
  }

  /** Writes the first rows, up to {@code limit}, with each value as MySQL prints it. */
  static RowDigest write(Path file, double scale, int limit) throws IOException {
    RowDigest digest = RowDigest.EMPTY;
    try (Writer out = Files.newBufferedWriter(file)) {
      for (LineItem item : Iterables.limit(generator(scale), limit)) {
        List<String> fields = fields(item);
        out.append(String.join(String.valueOf(DELIMITER), fields)).append('\n');
        digest = digest.plus(RowDigest.ofRow(fields));
      }
    }
    return digest;
  }

  /** Comments are cut from a pool of 300 MB, which takes longer to make than a tiny run lasts. */
  private static LineItemGenerator generator(double scale) {
    Distributions words = Distributions.getDefaultDistributions();
    TextPool pool = scale < 0.01 ? new TextPool(1 << 20, words) : TextPool.getDefaultTextPool();
    return new LineItemGenerator(scale, 1, 1, words, pool);
  }

  private static List<String> fields(LineItem item) {
    return List.of(
        Long.toString(item.getOrderKey()),
        Long.toString(item.getPartKey()),
        Long.toString(item.getSupplierKey()),
        Integer.toString(item.getLineNumber()),
        hundredths(item.getQuantity() * 100),
        hundredths(item.getExtendedPriceInCents()),
        hundredths(item.getDiscountPercent()),
        hundredths(item.getTaxPercent()),
        item.getReturnFlag(),
        item.getStatus(),
        LocalDate.ofEpochDay(item.getShipDate()).toString(),
        LocalDate.ofEpochDay(item.getCommitDate()).toString(),
        LocalDate.ofEpochDay(item.getReceiptDate()).toString(),
        item.getShipInstructions(),
        item.getShipMode(),
        item.getComment());
  }

  private static String hundredths(long value) {
    return BigDecimal.valueOf(value, 2).toPlainString();
  }
}
