package io.ladle.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** A folder of text files, of which Hadoop would read those that it does not hide. */
record TextFolder(Path path, boolean gzip) {
  RowDigest digest(Spelling spelling, int columns) throws IOException {
    RowDigest digest = RowDigest.EMPTY;
    for (Path file : dataFiles()) {
      try (InputStream stored = Files.newInputStream(file);
          BufferedReader text =
              new BufferedReader(
                  new InputStreamReader(
                      gzip ? new GZIPInputStream(stored, 1 << 16) : stored, UTF_8))) {
        digest =
            text.lines()
                .map(line -> RowDigest.ofRow(spelling.fields(line, columns)))
                .reduce(digest, RowDigest::plus);
      }
    }
    return digest;
  }

  long bytes() throws IOException {
    return dataFiles().stream().mapToLong(file -> file.toFile().length()).sum();
  }

  private List<Path> dataFiles() throws IOException {
    try (Stream<Path> files = Files.list(path)) {
      return files.filter(file -> !file.getFileName().toString().matches("[._].*")).toList();
    }
  }
}
