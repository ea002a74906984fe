package io.ladle.engine.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.ladle.engine.Cancellation;
import io.ladle.engine.LadleException;
import io.ladle.engine.Progress;
import io.ladle.engine.Remedy;
import io.ladle.engine.batch.BatchWriter;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.fs.PublishedFile;
import io.ladle.engine.plan.ImportPlan;
import io.ladle.engine.plan.ImportPlan.IfExists;
import io.ladle.engine.plan.Login;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a merge does about its ledger and about other writers. */
class DirectoryOutputTest {
  @TempDir Path out;

  private Output merging() throws IOException {
    Ledger ledger =
        new Ledger() {
          @Override
          public List<PublishedFile> superseded() {
            throw new AssertionError("A merge has no files of its own");
          }

          @Override
          public List<PublishedFile> unregistered() {
            return List.of();
          }

          @Override
          public OptionalLong earlierRows() {
            return OptionalLong.empty();
          }

          @Override
          public boolean expectsBase() {
            return true;
          }

          @Override
          public void committing(List<PublishedFile> files) {
            throw new AssertionError("A merge has no files of its own");
          }

          @Override
          public void committingUnseen() {
            throw new AssertionError("A merge may be repeated");
          }
        };
    ImportPlan plan =
        ImportPlan.builder(Login.builder("jdbc:h2:mem:").build())
            .table("t")
            .target(out.toString())
            .ifExists(IfExists.APPEND)
            .mergeKey(List.of("id"))
            .build();
    return new DirectoryOutput(
        plan,
        List.of(Column.of("id", DataType.INTEGER)),
        Optional.of(ledger),
        new Configuration(),
        new Progress(line -> {}));
  }

  private static void writeOne(Output output) throws IOException {
    ColumnBatch batch = new ColumnBatch(1);
    batch.setAscii(batch.addRow(1), 0, "1");
    try (BatchWriter writer = output.newWriter(0)) {
      writer.write(batch);
    }
  }

  @Test
  void refusesToStartSmallWhenItsBaseHasGone() throws IOException {
    Files.createFile(out.resolve("part-m-00000"));

    assertThat(assertThrows(LadleException.class, this::merging).remedy())
        .contains(Remedy.RESTORE_BASE);
    assertThat(out.toFile().list()).containsExactly("part-m-00000");
  }

  @Test
  void publishesNothingOverABaseThatChangedSinceItWasRead() throws IOException {
    Files.writeString(out.resolve("part-m-00000"), "1\n2\n");
    try (Output output = merging()) {
      writeOne(output);
      output.prepare(1, new Cancellation());
      Files.writeString(out.resolve("part-m-00001"), "1\n");

      assertThat(assertThrows(IOException.class, () -> output.publish(1)))
          .hasMessageContaining("changed during the merge");
    }
    assertThat(out.toFile().list()).containsExactlyInAnyOrder("part-m-00000", "part-m-00001");

    try (Output output = merging()) {
      writeOne(output);
      output.publish(1);
    }
    assertThat(out.resolve("part-m-00000")).hasContent("1");
    assertThat(out.resolve("part-m-00001")).hasContent("2");
  }
}
