package io.ladle.engine;

import com.google.auto.value.AutoValue;
import java.util.List;

/** The result of a transfer that was published. */
@AutoValue
public abstract class Report {
  public static Report of(String path, int files, long bytes, Progress progress) {
    return new AutoValue_Report(path, files, bytes, progress.rows(), progress.notes());
  }

  /** The full URI of what was written or read. */
  public abstract String path();

  public abstract int files();

  /** The size of those files, as stored. */
  public abstract long bytes();

  public abstract long rows();

  public abstract List<String> notes();
}
