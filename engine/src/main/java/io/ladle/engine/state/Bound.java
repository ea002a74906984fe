package io.ladle.engine.state;

import com.google.auto.value.AutoValue;
import io.ladle.engine.fs.Document;
import java.util.Optional;

/** One end of a window: a value of the check column, and which rows with that value were taken. */
@AutoValue
public abstract class Bound {
  /** Before every row. */
  public static final Bound START = of(Optional.empty(), Optional.empty());

  public static Bound of(Optional<String> value, Optional<TakenRows> taken) {
    return new AutoValue_Bound(value, taken);
  }

  static Bound read(Document record, String key) {
    return of(record.get(key), record.get(key + ".taken").map(TakenRows::parse));
  }

  void write(Document record, String key) {
    record.remove(key);
    value().ifPresent(text -> record.set(key, text));
    taken().ifPresent(rows -> record.set(key + ".taken", rows));
  }

  public abstract Optional<String> value();

  /** Empty where the value is unique, and where it came from outside. */
  public abstract Optional<TakenRows> taken();
}
