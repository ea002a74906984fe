package io.ladle.engine.fs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.engine.LadleException;
import io.ladle.engine.Progress;
import io.ladle.engine.plan.ImportPlan.IfExists;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StagedDirectoryTest {
  private static final Map<String, String> OLD =
      Map.of("_SUCCESS", "", "part-m-00000", "old", "part-r-00007.gz", "older", "at 12:00", "x");

  @TempDir Path scratch;
  private Path target;

  /** The local disk, with renames that fail on request. */
  private class FaultyDisk extends LocalDisk {
    int failFrom = Integer.MAX_VALUE;
    int failTo = Integer.MAX_VALUE;
    boolean answerIsLost;
    final List<Map<String, String>> seenByReaders = new ArrayList<>();

    FaultyDisk() throws IOException {
      super(new Configuration(false));
    }

    @Override
    public boolean rename(org.apache.hadoop.fs.Path from, org.apache.hadoop.fs.Path to)
        throws IOException {
      if (to.getName().equals(StagingArea.JOURNAL)) {
        return super.rename(from, to);
      }
      int number = seenByReaders.size();
      seenByReaders.add(Files.exists(target) ? content() : Map.of());
      if (number < failFrom || number > failTo) {
        return super.rename(from, to);
      }
      if (answerIsLost && super.rename(from, to)) {
        throw new IllegalStateException("no answer");
      }
      return false;
    }
  }

  @BeforeEach
  void name() {
    target = scratch.resolve("a/b/out");
  }

  private StagedDirectory stage(FileSystem system, IfExists mode) throws IOException {
    var path = system.makeQualified(new org.apache.hadoop.fs.Path(target.toString()));
    StagedDirectory staged =
        new StagedDirectory(
            system, path, mode, Optional.of("command"), List.of(), new Progress(line -> {}));
    for (int index = 0; index < 2; index++) {
      try (OutputStream file = staged.create(StagedDirectory.TOP, index, "")) {
        file.write(("new" + index).getBytes(UTF_8));
      }
    }
    return staged;
  }

  private void publish(FileSystem system, IfExists mode) throws IOException {
    try (StagedDirectory staged = stage(system, mode)) {
      assertThat(publish(staged)).extracting(PublishedFile::length).containsExactly(4L, 4L);
    }
  }

  private static List<PublishedFile> publish(StagedDirectory staged) throws IOException {
    return staged.publish(new StagedDirectory.Steps() {}, files -> {});
  }

  private void writeOld() throws IOException {
    Files.createDirectories(target);
    for (var file : OLD.entrySet()) {
      Files.writeString(target.resolve(file.getKey()), file.getValue());
    }
  }

  private Map<String, String> content() throws IOException {
    Map<String, String> content = new TreeMap<>();
    try (Stream<Path> files = Files.list(target)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        content.put(file.getFileName().toString(), Files.readString(file));
      }
    }
    return content;
  }

  @Test
  void aNewTargetAppearsOnlyWhenPublished() throws IOException {
    stage(new FaultyDisk(), IfExists.FAIL).close();
    assertThat(scratch).isEmptyDirectory();
    publish(new FaultyDisk(), IfExists.FAIL);
    assertThat(content())
        .isEqualTo(Map.of("_SUCCESS", "", "part-m-00000", "new0", "part-m-00001", "new1"));
    assertThat(scratch.toFile().list()).containsExactly("a");
  }

  @Test
  void aTargetThatAppearsMeanwhileIsLeftAlone() throws IOException {
    try (StagedDirectory staged = stage(new FaultyDisk(), IfExists.FAIL)) {
      writeOld();
      assertThatThrownBy(() -> publish(staged)).hasMessageContaining("something else created it");
    }
    assertThat(target.toFile().list()).containsExactlyInAnyOrderElementsOf(OLD.keySet());
  }

  @Test
  void appendingNumbersOnFromTheHighestPart() throws IOException {
    writeOld();
    publish(new FaultyDisk(), IfExists.APPEND);
    assertThat(content())
        .hasSize(6)
        .containsAllEntriesOf(OLD)
        .containsEntry("part-m-00008", "new0")
        .containsEntry("part-m-00009", "new1");
  }

  @Test
  void replacingKeepsTheDirectoryItselfAndLadlesState() throws IOException {
    writeOld();
    Files.createDirectories(target.resolve(".ladle"));

    Files.setPosixFilePermissions(target, PosixFilePermissions.fromString("rwxr-x---"));
    publish(new FaultyDisk(), IfExists.REPLACE);
    assertThat(target.toFile().list())
        .containsExactlyInAnyOrder(".ladle", "_SUCCESS", "part-m-00000", "part-m-00001");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(target)))
        .isEqualTo("rwxr-x---");
  }

  @ParameterizedTest
  @CsvSource({"REPLACE,7,false", "REPLACE,7,true", "APPEND,4,false", "APPEND,4,true"})
  void aFailureAtAnyRenameRestoresTheOldContent(IfExists mode, int renames, boolean answerIsLost)
      throws IOException {
    writeOld();
    for (int failing = 0; failing < renames; failing++) {
      FaultyDisk disk = new FaultyDisk();
      disk.failFrom = failing;
      disk.failTo = failing;
      disk.answerIsLost = answerIsLost;
      assertThatThrownBy(() -> publish(disk, mode)).hasMessageMatching("no answer|Cannot move .*");
      assertThat(content()).isEqualTo(OLD);
      assertThat(target.toFile().list()).hasSize(OLD.size());
    }
  }

  @Test
  void successNeverStandsOverAMixture() throws IOException {
    writeOld();
    FaultyDisk disk = new FaultyDisk();
    publish(disk, IfExists.REPLACE);
    assertThat(disk.seenByReaders)
        .hasSize(7)
        .filteredOn(seen -> seen.containsKey("_SUCCESS"))
        .containsExactly(OLD);
  }

  @Test
  void whatCanBeNeitherFinishedNorUndoneDeletesNothing() throws IOException {
    writeOld();
    FaultyDisk disk = new FaultyDisk();
    disk.failFrom = 3;
    assertThatThrownBy(() -> publish(disk, IfExists.REPLACE))
        .isInstanceOfSatisfying(
            LadleException.class,
            e -> assertThat(e.kind()).isEqualTo(LadleException.Kind.UNKNOWN_OUTCOME));
    try (Stream<Path> files = Files.walk(target)) {
      assertThat(files.filter(Files::isRegularFile))
          .filteredOn(file -> !file.endsWith(StagingArea.JOURNAL))
          .hasSize(OLD.size() + 3);
    }
    assertThat(target.resolve("_SUCCESS")).doesNotExist();
    assertThatThrownBy(
            () ->
                InputFile.under(new org.apache.hadoop.fs.Path(target.toUri()), new Configuration()))
        .hasMessageContaining("only a part");
  }
}
