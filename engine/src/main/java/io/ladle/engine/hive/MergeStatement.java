package io.ladle.engine.hive;

import io.ladle.engine.LadleException;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.merge.MergeKey;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;

/** Words the one statement by which Hive merges staged rows, whose keys differ, into a table. */
final class MergeStatement {
  private final Load load;
  private final List<HiveColumn> columns;
  private final MergeKey key;
  private final String staged;

  /** Refuses a table whose rows Hive cannot replace. */
  static void check(Load load) {
    load.table
        .property("storage_handler")
        .filter(handler -> !handler.endsWith("IcebergStorageHandler"))
        .ifPresent(
            handler -> {
              throw LadleException.usage(
                  "Ladle cannot merge into the Hive table "
                      + load.table
                      + ": with "
                      + handler
                      + ", an overwrite may leave the old rows.");
            });
  }

  MergeStatement(Load load, MergeKey key, String staged) {
    this.load = load;
    this.key = key;
    this.staged = staged;
    columns = load.match.filled();
  }

  /** Readies the session and returns the statement, unless the table's present rows rule it out. */
  String prepare() {
    boolean deletesRows =
        load.table.isTransactional()
            && !load.table
                .property("transactional_properties")
                .orElse("")
                .equalsIgnoreCase("insert_only");
    if (deletesRows) {
      // On MapReduce, a join in memory cannot read the table's row ids.
      load.hive.execute("join on disk", "SET hive.auto.convert.join=false");
      return merge();
    }
    refuseEmptiedPartition();
    return String.format(
        "INSERT OVERWRITE TABLE %s%s SELECT %s FROM %s WHERE place = 1 OR touched = 0",
        load.table.quotedName(),
        load.fixed.clause(HiveColumn.names(load.match.dynamicKeys())),
        names(all()),
        ranked());
  }

  /**
   * Where a new row wins, it is inserted, and the runner-up stands for the old rows to delete. An
   * UPDATE could move no row to another partition or bucket, and would keep a key that is there
   * twice.
   */
  private String merge() {
    StringJoiner same = new StringJoiner(" AND ").add("s.fresh = 0");
    Arrays.stream(key.columns())
        .forEach(column -> same.add(valueOf("t.", column) + " <=> s.c" + column));
    StringJoiner values =
        new StringJoiner(", ")
            .add(each(IntStream.range(0, load.table.columns().size()), column -> "s.c" + column));
    int dynamic = load.table.columns().size();
    for (HiveColumn partitionKey : load.table.keys()) {
      String value = load.fixed.values().get(partitionKey.name());
      if (value == null) {
        values.add("s.c" + dynamic++);
      } else {
        String typed =
            "CAST("
                + (value.equals(Partition.NULL) ? "NULL" : HiveSql.literal(value))
                + " AS "
                + partitionKey.type()
                + ")";
        values.add(typed);
        same.add(
            value.equals(Partition.NULL)
                ? keyValue("t.", partitionKey) + " IS NULL"
                : "t." + HiveSql.name(partitionKey.name()) + " = " + typed);
      }
    }
    return String.format(
        "MERGE INTO %s AS t USING (SELECT %s, fresh FROM %s WHERE renewed = 1 AND place <= 2) AS s ON %s"
            + " WHEN MATCHED THEN DELETE WHEN NOT MATCHED AND s.fresh = 1 THEN INSERT VALUES (%s)",
        load.table.quotedName(), names(all()), ranked(), same, values);
  }

  /** An overwrite passes over a partition for which it has no row. */
  private void refuseEmptiedPartition() {
    int[] dynamic = IntStream.range(load.table.columns().size(), columns.size()).toArray();
    if (Arrays.stream(dynamic).allMatch(column -> ArrayUtils.contains(key.columns(), column))) {
      return;
    }
    String keys = names(Arrays.stream(dynamic));
    List<String> emptied =
        load.hive.execute(
            "compare the new rows with those of " + load.table,
            String.format(
                "SELECT concat_ws('/', %s) FROM %s GROUP BY %s HAVING min(fresh) = 0 AND max(if(place = 1 OR touched = 0, 1, 0)) = 0",
                each(
                    Arrays.stream(dynamic),
                    column ->
                        String.format(
                            "concat(%s, nvl(CAST(c%d AS STRING), 'NULL'))",
                            HiveSql.literal(columns.get(column).name() + "="), column)),
                ranked(),
                keys));
    if (!emptied.isEmpty()) {
      throw LadleException.usage(
          String.format(
              "Every row of the partition %s of %s moves to another, and one statement cannot empty a partition of this"
                  + " kind of table. Drop that partition and run again, or make the table fully transactional.",
              emptied.get(0), load.table));
    }
  }

  /** Returns the old and the new rows, each with its place among those of its key. */
  private String ranked() {
    String sameKey = "PARTITION BY " + names(Arrays.stream(key.columns()));
    String order =
        key.checkColumn().isPresent()
            ? ordered(key.checkColumn().getAsInt()) + " DESC NULLS LAST, "
            : "";
    String window = sameKey + " ORDER BY " + order + "fresh DESC";
    String whole = window + " ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING";
    String named = each(all(), column -> valueOf("", column) + " AS c" + column);
    return String.format(
        "(SELECT %s, fresh, row_number() OVER (%s) AS place, max(fresh) OVER (%s) AS touched, first_value(fresh) OVER (%3$s) AS renewed"
            + " FROM (SELECT %4$s, 0 AS fresh FROM %5$s%6$s UNION ALL SELECT %4$s, 1 AS fresh FROM %7$s) versions) ranked",
        names(all()), window, whole, named, load.table.quotedName(), load.fixed.filter(), staged);
  }

  /** A number or a time that the table holds as a string is ordered as what it is. */
  private String ordered(int column) {
    DataType meant = load.source.get(load.match.origins()[column]).type();
    if (!columns.get(column).isText() || meant.mayBeEmpty() || meant == DataType.TIME) {
      return "c" + column;
    }
    return "CAST(c" + column + " AS " + (meant.isTemporal() ? "TIMESTAMP" : "DECIMAL(38,10)") + ")";
  }

  private String valueOf(String qualifier, int column) {
    return column < load.table.columns().size()
        ? qualifier + HiveSql.name(columns.get(column).name())
        : keyValue(qualifier, columns.get(column));
  }

  private static String keyValue(String qualifier, HiveColumn key) {
    String name = qualifier + HiveSql.name(key.name());
    return key.isText() ? Partition.nullable(name) : name;
  }

  private IntStream all() {
    return IntStream.range(0, columns.size());
  }

  private static String names(IntStream columns) {
    return each(columns, column -> "c" + column);
  }

  private static String each(IntStream columns, IntFunction<String> wording) {
    return columns.mapToObj(wording).collect(Collectors.joining(", "));
  }
}
