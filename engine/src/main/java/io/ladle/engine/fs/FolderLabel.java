package io.ladle.engine.fs;

import io.ladle.engine.LadleException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * A document that stays with a folder of data. It is kept in the names of empty hidden files, so
 * that a tool which joins all the folder's files finds no byte of it.
 */
public final class FolderLabel {
  private static final String PREFIX = "_ladle.";

  /** File systems take names of 255 bytes. */
  private static final int PIECE = 220;

  private FolderLabel() {}

  static boolean isPiece(Path file) {
    return file.getName().startsWith(PREFIX);
  }

  static void write(FileSystem system, Path folder, Document label) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(new DeflaterOutputStream(packed))) {
      out.writeInt(label.values().size());
      for (Map.Entry<String, String> entry : label.values().entrySet()) {
        out.writeUTF(entry.getKey());
        out.writeUTF(entry.getValue());
      }
    }
    String text = Base64.getUrlEncoder().withoutPadding().encodeToString(packed.toByteArray());
    for (int at = 0; at < text.length(); at += PIECE) {
      String name =
          String.format(
              Locale.ROOT, "%s%03d.%s", PREFIX, at / PIECE, StringUtils.mid(text, at, PIECE));
      system.create(new Path(folder, name), false).close();
    }
  }

  public static Optional<Document> read(FileSystem system, Path folder) throws IOException {
    String text =
        Arrays.stream(system.listStatus(folder, FolderLabel::isPiece))
            .sorted()
            .map(piece -> StringUtils.substringAfterLast(piece.getPath().getName(), "."))
            .collect(Collectors.joining());
    if (text.isEmpty()) {
      return Optional.empty();
    }

    try (DataInputStream in =
        new DataInputStream(
            new InflaterInputStream(
                new ByteArrayInputStream(Base64.getUrlDecoder().decode(text))))) {
      Document label = new Document();
      for (int left = in.readInt(); left > 0; left--) {
        label.set(in.readUTF(), in.readUTF());
      }
      return Optional.of(label);
    } catch (IOException | IllegalArgumentException e) {
      throw LadleException.usage(
          "One of the files " + new Path(folder, PREFIX + "*") + " is missing or was renamed.");
    }
  }
}
