package io.ladle.engine.merge;

import io.ladle.engine.fs.InputFile;
import io.ladle.engine.fs.StagedDirectory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A data file that takes part in a merge. */
public final class Part {
  final InputFile file;

  /** Where its rows go if it is rewritten; see {@link StagedDirectory#folder}. */
  final String folder;

  public Part(InputFile file, String folder) {
    this.file = file;
    this.folder = folder;
  }

  /** Returns the files that have been staged so far, less those of no bytes. */
  public static List<Part> stagedIn(StagedDirectory staged) throws IOException {
    List<Part> parts = new ArrayList<>();
    for (String folder : staged.folders()) {
      staged.files(folder).forEach(file -> parts.add(new Part(file, folder)));
    }
    return parts;
  }

  public InputFile file() {
    return file;
  }

  public String folder() {
    return folder;
  }
}
