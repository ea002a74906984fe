package io.ladle.engine.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.ladle.engine.Remedy;
import io.ladle.engine.batch.ByteVector;
import io.ladle.engine.batch.CellReading;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.batch.Losses;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Catches the values that a Hive column takes from a file, and then shows as something else. */
final class DeclaredValueChecks {
  /** Any number of this many digits survives as a double. */
  private static final int SURE_DIGITS = 15;

  private static final byte[] YEAR_ZERO = "0000".getBytes(US_ASCII);

  private DeclaredValueChecks() {}

  /** Returns the check of the source's value, if one is needed. */
  static @Nullable CellParser before(Column source, Column target, Losses losses) {
    if (!source.type().isExactNumber() || target.type() != DataType.DOUBLE) {
      return null;
    }
    return (batch, row, column) -> {
      if (batch.length(row, column) > SURE_DIGITS) {
        BigDecimal exact = new BigDecimal(batch.string(row, column));
        double nearest = exact.doubleValue();
        if (Double.isFinite(nearest) && BigDecimal.valueOf(nearest).compareTo(exact) != 0) {
          losses.incur(
              row, column, "would become " + nearest + " in a DOUBLE", Remedy.CHANGE_HIVE_COLUMN);
        }
      }
    };
  }

  /** Returns the check of the converted value, if one is needed. */
  static @Nullable CellParser after(Column source, Column target, Losses losses) {
    if (target.type() == DataType.INTEGER && source.type().isTemporal()) {
      return new StoredValueCheck(target, losses);
    }
    if (target.type() == DataType.TEXT && target.precision() > 0) {
      return (batch, row, column) -> {
        if (batch.length(row, column) > target.precision()
            && CellReading.characters(batch, row, column) > target.precision()) {
          losses.incur(
              row,
              column,
              "is longer than the column's " + target.precision() + " characters",
              Remedy.CHANGE_HIVE_COLUMN);
        }
      };
    }
    if (!target.type().isTemporal()) {
      return null;
    }
    return (batch, row, column) -> {
      if (ByteVector.equal(
          batch.bytes().array(), batch.start(row, column), YEAR_ZERO.length, YEAR_ZERO)) {
        losses.incur(
            row, column, "is before the year 1, and would become NULL", Remedy.CHANGE_HIVE_COLUMN);
        batch.setNull(row, column);
      }
    };
  }
}
