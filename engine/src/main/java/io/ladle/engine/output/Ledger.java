package io.ladle.engine.output;

import io.ladle.engine.fs.PublishedFile;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;

/** What an incremental load remembers of its output, and hears of it before anything is visible. */
public interface Ledger {
  /** Returns the files that this window has had before, which the new ones replace. */
  List<PublishedFile> superseded();

  /** Returns the files that a run published just before it died. Hive may not know of them. */
  List<PublishedFile> unregistered();

  /** Returns how many rows this window had, if it has been published before. */
  OptionalLong earlierRows();

  /** Whether earlier windows were merged into this same destination, and left rows there. */
  boolean expectsBase();

  /** From now on these files may appear. A merge, which is harmless to repeat, does not call it. */
  void committing(List<PublishedFile> files) throws IOException;

  /** The same, for a commit whose outcome no later run can see for itself. */
  void committingUnseen() throws IOException;
}
