package io.ladle.sandbox.faults;

import java.util.Locale;
import java.util.Random;

/**
 * What a trial's fault meets.
 *
 * @param rowsChange whether an incremental load is by lastmodified, and not by append
 * @param isFirst whether no earlier run has made the target or the state
 */
record Setup(JobKind job, Database database, Size size, boolean rowsChange, boolean isFirst) {
  enum Size {
    SMALL,
    /** Small, but estimated as large, so that it is read in parallel into several files. */
    SPLIT,
    LARGE
  }

  static Setup draw(JobKind job, Database database, Random random) {
    return new Setup(
        job,
        database,
        random.nextBoolean() && job.readsWholeTable() ? Size.SPLIT : Size.SMALL,
        random.nextBoolean() && job.isIncremental(),
        random.nextInt(4) == 0);
  }

  /** Only a first run has the whole table in its window. */
  Setup large() {
    return new Setup(job, database, Size.LARGE, rowsChange, job != JobKind.REPLACE);
  }

  /** Returns the setup that has the most steps. */
  Setup fullest() {
    return new Setup(job, database, job.readsWholeTable() ? Size.SPLIT : size, rowsChange, false);
  }

  @Override
  public String toString() {
    return "%s, %s table%s%s"
        .formatted(
            database,
            size.name().toLowerCase(Locale.ROOT),
            rowsChange ? ", lastmodified" : "",
            isFirst ? ", first run" : "");
  }
}
