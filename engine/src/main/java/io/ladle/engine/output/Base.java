package io.ladle.engine.output;

import io.ladle.engine.fs.InputFile;
import io.ladle.engine.merge.Part;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The files that a target already has, with which a merge joins the new rows. */
public interface Base {
  Base NONE = staged -> Collections.emptyList();

  /** Lists them as they are now, with any that lie where the {@code staged} folders will go. */
  List<Part> list(Set<String> staged) throws IOException;

  static Base in(Path directory, Configuration configuration) {
    return staged -> {
      List<Part> parts = new ArrayList<>();
      for (InputFile file : InputFile.in(directory, configuration)) {
        Deque<String> folder = new ArrayDeque<>();
        for (Path up = file.path().getParent();
            up.depth() > directory.depth();
            up = up.getParent()) {
          folder.push(up.getName());
        }
        parts.add(new Part(file, String.join("/", folder)));
      }
      return parts;
    };
  }
}
