package io.ladle.engine.value;

import io.ladle.engine.batch.ColumnBatch;

/** Checks one cell that is not NULL, and rewrites it if it must be spelled another way. */
interface CellParser {
  /** Throws {@link BadValueException} for a cell that it cannot mend. */
  void parse(ColumnBatch batch, int row, int column);

  default CellParser then(CellParser next) {
    return (batch, row, column) -> {
      parse(batch, row, column);
      if (!batch.isNull(row, column)) {
        next.parse(batch, row, column);
      }
    };
  }
}
