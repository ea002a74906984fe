package io.ladle.sandbox.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.ladle.engine.LadleException;
import io.ladle.engine.Progress;
import io.ladle.engine.Remedy;
import io.ladle.engine.batch.BatchWriter;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.fs.PublishedFile;
import io.ladle.engine.hive.HiveClient;
import io.ladle.engine.hive.HiveOutput;
import io.ladle.engine.output.Ledger;
import io.ladle.engine.output.Output;
import io.ladle.engine.plan.HiveName;
import io.ladle.engine.plan.HivePlan;
import io.ladle.engine.plan.ImportPlan;
import io.ladle.engine.plan.Login;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a load does about the earlier runs that its ledger knows. */
class LedgerIT extends HiveFixture {
  private final List<String> heard = new ArrayList<>();
  private List<PublishedFile> unregistered = List.of();
  private OptionalLong earlierRows = OptionalLong.empty();

  private final Ledger ledger =
      new Ledger() {
        @Override
        public List<PublishedFile> superseded() {
          return List.of();
        }

        @Override
        public List<PublishedFile> unregistered() {
          return unregistered;
        }

        @Override
        public OptionalLong earlierRows() {
          return earlierRows;
        }

        @Override
        public boolean expectsBase() {
          return true;
        }

        @Override
        public void committing(List<PublishedFile> files) {
          heard.add("files");
        }

        @Override
        public void committingUnseen() {
          heard.add("unseen");
        }
      };

  private Output open(HiveClient client, Map<String, Optional<String>> partition, String... key)
      throws IOException {
    ImportPlan plan =
        ImportPlan.builder(Login.builder(db.url()).build())
            .table("t")
            .target(scratch + "/t")
            .mergeKey(List.of(key))
            .hive(HivePlan.builder(HiveName.of(Optional.empty(), "t", partition)).build())
            .build();
    return new HiveOutput(
        plan,
        Optional.of(ledger),
        List.of(Column.of("id", DataType.INTEGER)),
        Map.of(),
        client,
        new Configuration(),
        new Progress(line -> {}));
  }

  private HiveClient client() {
    return new HiveClient(
        Optional.of(Login.builder(hive.url()).build()), getClass().getClassLoader());
  }

  @Test
  void registersThePartitionOfARunThatDiedAsSoonAsItOpens() throws Exception {
    hive.execute(
        "CREATE EXTERNAL TABLE t (id BIGINT) PARTITIONED BY (h STRING) LOCATION '"
            + scratch
            + "/table'");
    Path file = Files.createDirectories(scratch.resolve("table/h=a%2Fb")).resolve("part-m-00000");
    Files.writeString(file, "7\n");
    unregistered =
        PublishedFile.parse(List.of("2 " + file.toFile().lastModified() + " file:" + file));

    try (HiveClient client = client()) {
      open(client, Map.of("h", Optional.of("next"))).close();
    }

    assertThat(inHive("t")).containsExactly("7|a/b");
  }

  @Test
  void insertsAWindowThroughHiveOnceAndMissesABaseThatHasGone() throws Exception {
    hive.execute("CREATE TABLE t (id BIGINT) STORED AS ORC TBLPROPERTIES ('transactional'='true')");
    earlierRows = OptionalLong.of(1);
    try (HiveClient client = client()) {
      assertThat(assertThrows(LadleException.class, () -> open(client, Map.of(), "id")).remedy())
          .contains(Remedy.RESTORE_BASE);
      try (Output emptied = open(client, Map.of())) {
        assertThat(emptied.wantsRows()).isTrue();
        ColumnBatch batch = new ColumnBatch(1);
        batch.setAscii(batch.addRow(1), 0, "7");
        try (BatchWriter writer = emptied.newWriter(0)) {
          writer.write(batch);
        }
        emptied.publish(1);
      }
      try (Output again = open(client, Map.of())) {
        assertThat(again.wantsRows()).isFalse();
        assertThat(again.publish(0).rows()).isOne();
      }
    }

    assertThat(heard).containsExactly("unseen");
    assertThat(inHive("t")).containsExactly("7");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "STORED AS ORC TBLPROPERTIES ('transactional'='true')"})
  void aRerunOfAnAppendRepeatsNoRow(String storage) throws Exception {
    createPeople();
    hive.execute("CREATE TABLE people (id INT, name STRING) " + storage);
    String line =
        "import --table people --hive-import --incremental append --check-column id --watermark people --run-id ";
    succeed(line + "first");
    db.execute("INSERT INTO people VALUES (3, 'cy')");
    succeed(line + "second");

    assertThat(succeed(line + "first").report().rows()).isEqualTo(2);
    assertThat(inHive("people")).isEqualTo(inDatabase("people"));
  }
}
