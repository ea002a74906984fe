package io.ladle.sandbox.faults;

import io.ladle.engine.fs.LocalDisk;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/**
 * Real HDFS, or the local disk under the scheme {@code disk}, behind a {@link Gate}. It is no
 * FilterFileSystem, so that no call can go round the gate.
 */
public final class WatchedFileSystem extends FileSystem {
  /** The gates of the runs in this JVM. Any other name is the port of a {@link RemoteGate}. */
  static final Map<String, Gate> GATES = new ConcurrentHashMap<>();

  private static final String GATE = "faults.gate";
  private static final Map<URI, FileSystem> REAL = new ConcurrentHashMap<>();

  private URI uri;
  private FileSystem real;
  private Gate gate;

  /** Returns the generic options that put a run's files behind a gate. */
  static List<String> options(String scheme, String gate) {
    return Stream.of(
            "fs." + scheme + ".impl=" + WatchedFileSystem.class.getName(),
            "fs." + scheme + ".impl.disable.cache=true",
            GATE + "=" + gate)
        .flatMap(setting -> Stream.of("-D", setting))
        .toList();
  }

  @Override
  public void initialize(URI name, Configuration configuration) {
    setConf(configuration);
    uri = name.resolve("/");
    real = REAL.computeIfAbsent(uri, any -> real(uri, configuration));
    gate = GATES.computeIfAbsent(configuration.get(GATE), RemoteGate::new);
  }

  static FileSystem real(URI uri, Configuration configuration) {
    Configuration plain = new Configuration(configuration);
    plain.unset("fs.hdfs.impl");
    plain.setBoolean("fs.automatic.close", false);
    try {
      return uri.getScheme().equals("hdfs") ? FileSystem.newInstance(uri, plain) : new Disk(plain);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public FSDataOutputStream create(
      Path file,
      FsPermission permission,
      boolean overwrite,
      int buffer,
      short replication,
      long block,
      Progressable progress)
      throws IOException {
    OutputStream created = gate.step("create " + file, () -> real.create(file, overwrite));
    return new FSDataOutputStream(new Writing(file, created), null);
  }

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    return gate.step("rename " + from + " to " + to, () -> real.rename(from, to));
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    return gate.step("delete " + path, () -> real.delete(path, recursive));
  }

  @Override
  public boolean mkdirs(Path path, FsPermission permission) throws IOException {
    return gate.step("mkdirs " + path, () -> real.mkdirs(path));
  }

  @Override
  public void setTimes(Path file, long modified, long accessed) throws IOException {
    // Heartbeats follow the clock, and would give a step another number in each run.
    if (Thread.currentThread().getName().equals("ladle-lease")) {
      entered().setTimes(file, modified, accessed);
      return;
    }
    gate.step(
        "touch " + file,
        () -> {
          real.setTimes(file, modified, accessed);
          return null;
        });
  }

  @Override
  public FSDataInputStream open(Path file, int buffer) throws IOException {
    return entered().open(file, buffer);
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    return entered().listStatus(path);
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    return entered().getFileStatus(path);
  }

  private FileSystem entered() throws IOException {
    gate.enter();
    return real;
  }

  @Override
  public URI getUri() {
    return uri;
  }

  @Override
  public Path getWorkingDirectory() {
    return new Path(uri);
  }

  @Override
  public void setWorkingDirectory(Path path) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FSDataOutputStream append(Path file, int buffer, Progressable progress) {
    throw new UnsupportedOperationException();
  }

  /** Holds the last bytes back, so that a run which stops before the close leaves half a file. */
  private final class Writing extends OutputStream {
    private final Path file;
    private final OutputStream created;
    private final OutputStream buffered;
    private boolean hasBytes;

    Writing(Path file, OutputStream created) {
      this.file = file;
      this.created = created;
      buffered = new BufferedOutputStream(created);
    }

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
      gate.enter();
      hasBytes |= length > 0;
      buffered.write(bytes, from, length);
    }

    @Override
    public void close() throws IOException {
      try {
        if (hasBytes) {
          hasBytes = false;
          gate.step(
              "close " + file,
              () -> {
                buffered.close();
                return null;
              });
        } else {
          created.close();
        }
      } finally {
        org.apache.hadoop.io.IOUtils.closeStream(created);
      }
    }
  }

  /** Renames as HDFS does: never by copying, and never into a folder that is missing. */
  private static final class Disk extends LocalDisk {
    Disk(Configuration configuration) throws IOException {
      super(configuration);
    }

    @Override
    public URI getUri() {
      return URI.create("disk:///");
    }

    @Override
    public boolean rename(Path from, Path to) {
      File place = pathToFile(pathToFile(to).isDirectory() ? new Path(to, from.getName()) : to);
      return !place.exists() && pathToFile(from).renameTo(place);
    }
  }
}
