package io.ladle.engine.merge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.ladle.engine.Cancellation;
import io.ladle.engine.LadleException;
import io.ladle.engine.Progress;
import io.ladle.engine.Remedy;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.format.FileFormat;
import io.ladle.engine.format.FormatSettings;
import io.ladle.engine.format.Formats;
import io.ladle.engine.fs.FileSystems;
import io.ladle.engine.fs.InputFile;
import io.ladle.engine.fs.StagedDirectory;
import io.ladle.engine.plan.FileType;
import io.ladle.engine.plan.ImportPlan.IfExists;
import io.ladle.engine.plan.MergePlan;
import io.ladle.engine.plan.TextFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Merges of text with no database. */
class DirectoryMergeTest {
  private final Configuration configuration = new Configuration();
  private final Progress progress = new Progress(line -> {});
  @TempDir Path scratch;

  private MergePlan.Builder merging(String newer, String older) throws IOException {
    Files.writeString(Files.createDirectories(scratch.resolve("newer")).resolve("part"), newer);
    Files.writeString(Files.createDirectories(scratch.resolve("older")).resolve("part"), older);
    return MergePlan.builder()
        .newer(scratch + "/newer")
        .older(scratch + "/older")
        .target(scratch + "/out")
        .key(List.of("id"));
  }

  private String run(MergePlan.Builder plan) throws IOException {
    new DirectoryMerge(plan.build(), configuration, progress, new Cancellation()).run();
    return Files.readString(scratch.resolve("out/part-m-00000"));
  }

  private LadleException refusal(MergePlan.Builder plan) {
    return assertThrows(LadleException.class, () -> run(plan));
  }

  @Test
  void survivingRecordsAreCopiedByteForByte() throws IOException {
    String kept = "01,\\N\n2,\"a\n\"\"b\"\n3,\"\"\n4,\n5,\"null\"\n6, 1.50\n";

    assertThat(run(merging("1,first\n1,last\n", "1,old\n" + kept).columns(List.of("id", "v"))))
        .isEqualTo("1,last\n" + kept);
  }

  @Test
  void aHeaderNamesTheFieldsAndACheckColumnIsOrderedByValue() throws IOException {
    MergePlan.Builder plan =
        merging("id,n\na,9\nb,10\nc,null\n", "\nid,n\na,10\nb,9\nc,-1\n")
            .text(TextFormat.csv().header(TextFormat.Header.PRESENT).build())
            .checkColumn(Optional.of("n"));

    assertThat(run(plan)).isEqualTo("id,n\nb,10\na,10\nc,-1\n");
  }

  @Test
  void refusesWhatItCannotMergeAndLeavesNothing() throws IOException {
    MergePlan.Builder plan = merging("1,a\n", "1,a,extra\n");

    assertThat(refusal(plan).remedy()).contains(Remedy.NAME_COLUMNS);
    assertThat(refusal(plan.columns(List.of("id", "v")))).hasMessageContaining("found 3 fields");
    assertThat(refusal(plan.checkColumn(Optional.of("at"))))
        .hasMessageContaining("check column at");
    for (String target : List.of("/older", "/older/in", "")) {
      assertThat(refusal(plan.target(scratch + target).ifExists(IfExists.REPLACE)))
          .hasMessageContaining("leaves its input");
    }
    assertThat(refusal(plan.newer(scratch + "/none"))).hasMessageEndingWith("none to merge.");
    assertThat(scratch.toFile().list()).containsExactlyInAnyOrder("newer", "older");
  }

  @Test
  void agreesWithAMapWhenItsBucketsMustSpillAndSplit() throws IOException {
    Random random = new Random(5);
    Map<Integer, int[]> newest = new HashMap<>();
    StringBuilder[] texts = {new StringBuilder(), new StringBuilder()};
    for (int serial = 0; serial < 20_000; serial++) {
      // The old rows' keys differ, and the new ones' repeat.
      int[] row = {
        serial < 10_000 ? serial : 5_000 + random.nextInt(10_000), random.nextInt(12), serial
      };
      texts[serial / 10_000].append(row[0] + "," + row[1] + "," + row[2] + "\n");
      newest.merge(row[0], row, (one, other) -> other[1] >= one[1] ? other : one);
    }
    merging(texts[1].toString(), texts[0].toString());
    List<Column> columns =
        Stream.of("id", "n", "serial").map(name -> Column.of(name, DataType.INTEGER)).toList();
    FileFormat format =
        Formats.of(
            FileType.TEXT,
            FormatSettings.of("", TextFormat.csv().build(), Optional.empty(), 1, configuration));
    StoredRows rows = new PlainRows(FileType.TEXT, format, columns, columns);
    var target = FileSystems.qualified(scratch + "/out", configuration);

    try (StagedDirectory staged =
        new StagedDirectory(
            FileSystems.of(target, configuration),
            target,
            IfExists.FAIL,
            Optional.empty(),
            List.of(),
            progress)) {
      new Merge(
              rows,
              new MergeKey(rows, List.of("id"), Optional.of("n")),
              parts("newer"),
              parts("older"),
              new Cancellation(),
              9_000)
          .stage(staged, part -> true, true);
      staged.publish(new StagedDirectory.Steps() {}, files -> {});
    }

    assertThat(Files.readAllLines(scratch.resolve("out/part-m-00000")).stream().sorted().toList())
        .isEqualTo(
            newest.values().stream()
                .map(row -> row[0] + "," + row[1] + "," + row[2])
                .sorted()
                .toList());
  }

  private List<Part> parts(String folder) throws IOException {
    return InputFile.in(FileSystems.qualified(scratch + "/" + folder, configuration), configuration)
        .stream()
        .map(file -> new Part(file, StagedDirectory.TOP))
        .toList();
  }
}
