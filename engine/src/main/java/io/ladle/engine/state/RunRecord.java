package io.ladle.engine.state;

import io.ladle.engine.fs.Document;
import io.ladle.engine.fs.PublishedFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The files that the attempts of one named run have added to one destination. */
public final class RunRecord implements AutoCloseable {
  private static final String FILES = "files";

  private final StateFile file;
  private final Document content;

  RunRecord(StateFile file, String id, String destination) throws IOException {
    this.file = file;

    try {
      content = file.read().set(StateStore.NAME, id).set(StateStore.DESTINATION, destination);
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
  }

  /** Returns the files that earlier attempts may have published. */
  public List<PublishedFile> files() {
    return PublishedFile.parse(content.list(FILES));
  }

  /** Records files that are about to be published. */
  public void addFiles(List<PublishedFile> files) throws IOException {
    List<PublishedFile> all = new ArrayList<>(files());
    all.addAll(files);
    file.write(content.setList(FILES, all));
  }

  @Override
  public void close() {
    file.close();
  }
}
