package io.ladle.engine.merge;

import io.ladle.engine.LadleException;
import io.ladle.engine.Names;
import io.ladle.engine.Remedy;
import io.ladle.engine.batch.ByteVector;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.plan.ImportPlan;
import io.ladle.engine.plan.Increment;
import io.ladle.engine.value.CanonicalCells;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ArrayUtils;

/** The columns that say which rows are versions of one another, and which of those is newest. */
public final class MergeKey {
  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?([eE][-+]?\\d{1,3})?");

  private final int[] key;
  private final OptionalInt check;
  private final List<Column> needed = new ArrayList<>();
  private final DataType[] types;
  private final int checkCell;

  /** The names are the source's. A check column that it lacks is passed over. */
  public MergeKey(StoredRows rows, List<String> names, Optional<String> checkColumn) {
    List<String> known = Column.names(rows.source());
    key = names.stream().mapToInt(name -> rows.indexOf(find(name, known))).distinct().toArray();
    int checked = checkColumn.map(name -> Names.indexOf(name, known)).orElse(-1);
    check = checked < 0 ? OptionalInt.empty() : OptionalInt.of(rows.indexOf(checked));
    int[] all =
        check.isPresent() && !ArrayUtils.contains(key, check.getAsInt())
            ? ArrayUtils.add(key, check.getAsInt())
            : key;
    Arrays.stream(all).forEach(column -> needed.add(rows.columns().get(column)));
    types = Arrays.stream(all).mapToObj(rows::meaningOf).toArray(DataType[]::new);
    checkCell = ArrayUtils.indexOf(all, check.orElse(-1));
  }

  public static MergeKey of(ImportPlan plan, StoredRows rows) {
    return new MergeKey(rows, plan.mergeKey(), plan.increment().map(Increment::checkColumn));
  }

  private static int find(String name, List<String> known) {
    int index = Names.indexOf(name, known);
    if (index < 0) {
      throw LadleException.usage(
          "The merge key " + name + " is not one of the columns." + Names.suggestion(name, known),
          Remedy.CHOOSE_MERGE_KEY);
    }
    return index;
  }

  /** Returns the key's places among {@link StoredRows#columns}. */
  public int[] columns() {
    return key.clone();
  }

  public OptionalInt checkColumn() {
    return check;
  }

  /** Returns the columns of the batches that the other methods take. */
  List<Column> needed() {
    return needed;
  }

  /** Appends bytes that only equal keys share. NULL equals NULL. */
  void appendKey(ColumnBatch batch, int row, ByteVector out) {
    for (int cell = 0; cell < key.length; cell++) {
      int start = out.size();
      if (!batch.isNull(row, cell)) {
        CanonicalCells.append(types[cell], batch, row, cell, out);
      }
      out.appendInt(batch.isNull(row, cell) ? -1 : out.size() - start);
    }
  }

  /** Appends what {@link #compare} takes. */
  void appendCheck(ColumnBatch batch, int row, ByteVector out) {
    if (checkCell >= 0 && !batch.isNull(row, checkCell)) {
      DataType type = types[checkCell];
      boolean floating = type == DataType.FLOAT || type == DataType.DOUBLE;
      CanonicalCells.append(floating ? DataType.DECIMAL : type, batch, row, checkCell, out);
    }
  }

  /** Orders numbers by size, and dates and times by their spelling. NULL is empty, so least. */
  static int compare(String check, String other) {
    return NUMBER.matcher(check).matches() && NUMBER.matcher(other).matches()
        ? new BigDecimal(check).compareTo(new BigDecimal(other))
        : check.compareTo(other);
  }
}
