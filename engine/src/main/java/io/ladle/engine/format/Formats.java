package io.ladle.engine.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.ladle.engine.format.avro.AvroFormat;
import io.ladle.engine.format.orc.Orc;
import io.ladle.engine.format.parquet.Parquet;
import io.ladle.engine.format.sequence.SequenceFormat;
import io.ladle.engine.format.text.DelimitedText;
import io.ladle.engine.fs.InputFile;
import io.ladle.engine.plan.FileType;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataInputStream;

/** Knows every file format, and tells a file's by its bytes. */
public final class Formats {
  private static final int EDGE = 4;

  private Formats() {}

  public static FileFormat of(FileType type, FormatSettings settings) {
    switch (type) {
      case TEXT:
        return new DelimitedText(settings);
      case SEQUENCE:
        return new SequenceFormat(settings);
      case AVRO:
        return new AvroFormat(settings);
      case PARQUET:
        return new Parquet(settings);
      case ORC:
        return new Orc(settings);
    }
    throw new AssertionError(type);
  }

  public static FileType typeOf(InputFile file) throws IOException {
    if (file.length() < 2 * EDGE) {
      return FileType.TEXT;
    }
    try (FSDataInputStream in = file.open()) {
      String head = edge(in, 0);
      if (head.equals("Obj\1")) {
        return FileType.AVRO;
      }
      if (head.startsWith("SEQ") && head.charAt(3) < '\t') {
        return FileType.SEQUENCE;
      }
      // A line of text may start with these words too, but is not followed by a control byte.
      if (head.equals("PAR1")
          && (edge(in, file.length() - EDGE).equals(head) || edge(in, EDGE).startsWith("\25"))) {
        return FileType.PARQUET;
      }
      if (head.startsWith("ORC")
          && (edge(in, file.length() - EDGE - 1).equals("\3ORC") || hasEarlyZero(in))) {
        return FileType.ORC;
      }
      return FileType.TEXT;
    }
  }

  /** An ORC file that has lost its end still starts with an index, which has a zero byte. */
  private static boolean hasEarlyZero(FSDataInputStream in) throws IOException {
    byte[] start = new byte[32];
    int length = in.read(0, start, 0, start.length);
    return new String(start, 0, length, ISO_8859_1).indexOf(0) >= 0;
  }

  private static String edge(FSDataInputStream in, long position) throws IOException {
    byte[] bytes = new byte[EDGE];
    in.readFully(position, bytes);
    return new String(bytes, ISO_8859_1);
  }
}
