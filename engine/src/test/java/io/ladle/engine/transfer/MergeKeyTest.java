package io.ladle.engine.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.engine.Remedy;
import io.ladle.engine.Report;
import io.ladle.engine.plan.Compression;
import io.ladle.engine.plan.FileType;
import io.ladle.engine.plan.ImportPlan;
import io.ladle.engine.plan.ImportPlan.IfExists;
import io.ladle.engine.plan.Increment;
import io.ladle.engine.plan.MergePlan;
import io.ladle.engine.plan.TextFormat;
import io.ladle.engine.plan.TypeRules;
import io.ladle.engine.state.StateStore;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Writable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Imports that merge into a directory. */
class MergeKeyTest extends TransferFixture {
  private ImportPlan.Builder merging(String... key) {
    return importing("t").ifExists(IfExists.APPEND).mergeKey(List.of(key));
  }

  private void createPeople() throws SQLException {
    db.execute(
        "CREATE TABLE t (id INT PRIMARY KEY, name TEXT); INSERT INTO t VALUES (1, 'ann'), (2, 'bob')");
  }

  @ParameterizedTest
  @CsvSource({
    "TEXT, NONE, false",
    "TEXT, GZIP, true",
    "SEQUENCE, SNAPPY, true",
    "SEQUENCE, NONE, false",
    "AVRO, DEFLATE, false",
    "PARQUET, ZSTD, false",
    "ORC, SNAPPY, false"
  })
  void newRowsReplaceOldOnesByACompositeKeyWithNulls(
      FileType type, Compression codec, boolean header) throws Exception {
    db.execute(
        """
        CREATE TABLE t (a DECIMAL(6,2), b VARCHAR(9), v TEXT, bin BLOB, at DATETIME(6), tiny TINYINT, f FLOAT, fresh INT);
        CREATE TABLE twin LIKE t;
        INSERT INTO t VALUES (1.5, 'x', 'old', NULL, NULL, 1, 1, 0), (1.5, NULL, 'old', NULL, NULL, 1, 1, 0),
          (1.5, '', 'two\\nlines, "quoted"', x'00ff', '2020-01-31 10:00:00.123456', -128, 0.1, 0),
          (NULL, NULL, 'old', NULL, NULL, 1, 1, 0), (2, 'null', 'null', '', '0001-01-01', NULL, NULL, 0),
          (3, 'twice', 'one', NULL, NULL, 1, 1, 0), (3, 'twice', 'other', NULL, NULL, 1, 1, 0)
        """);
    TextFormat text =
        TextFormat.csv()
            .header(header ? TextFormat.Header.PRESENT : TextFormat.Header.UNSTATED)
            .build();
    run(importing("t").fileType(type).compression(codec).text(text));
    db.execute(
        "UPDATE t SET v = 'new', fresh = 1 WHERE v = 'old'; INSERT INTO t (a, v, fresh) VALUES (2, 'added', 1)");

    Report report =
        run(
            merging("a", "B")
                .where("fresh = 1")
                .fileType(type)
                .compression(codec)
                .text(text)
                .validates(true));

    assertThat(report.rows()).isEqualTo(4);
    assertThat(progress.notes()).contains("Rows that the merge added: 1, replaced: 3, kept: 4.");
    run(exporting("twin").text(text));
    String all = "SELECT a, b, v, HEX(bin), at, tiny, f FROM %s ORDER BY a, b, v";
    assertThat(db.rows(all.formatted("twin"))).isEqualTo(db.rows(all.formatted("t")));
  }

  @Test
  void theGreatestCheckValueWinsInABaseWithSqoopsSpellings() throws Exception {
    db.execute(
        """
        CREATE TABLE t (id DECIMAL(4,2), at DATETIME(3), v TEXT);
        INSERT INTO t VALUES (1, '2020-01-01 10:00:00', 'tie'), (2, '2020-01-01 09:00:00', 'stale'),
          (3, '2020-01-02', 'last'), (3, '2020-01-01', 'first')
        """);
    Files.writeString(
        Files.createDirectory(out).resolve("part-r-00000"),
        "1.0,2020-01-01 10:00:00.000,old\n2,2020-01-01 10:00:00.0,newer\r\n04,null,\"as it was\"");

    run(
        merging("id")
            .increment(Increment.of(Increment.Mode.LAST_MODIFIED, "at", Optional.empty())));

    assertThat(text().split("(?<=\n)"))
        .containsExactlyInAnyOrder(
            "1.00,2020-01-01 10:00:00.0,tie\n",
            "2,2020-01-01 10:00:00.0,newer\r\n",
            "3.00,2020-01-02 00:00:00.0,last\n",
            "04,null,\"as it was\"\n");
  }

  @Test
  void repeatedMergesOfOneRunKeepOlderRowsAndFewFiles() throws Exception {
    db.execute("CREATE TABLE t (id INT PRIMARY KEY)");
    configuration.set(StateStore.DIRECTORY, scratch.resolve("state").toString());
    for (int id = 1; id <= 6; id++) {
      db.execute("DELETE FROM t; INSERT INTO t VALUES (" + id + ")");
      run(merging("id").runId(Optional.of("same")));
    }

    assertEveryIdOnce(6);
    assertThat(entries(out)).hasSize(3);
  }

  @ParameterizedTest
  @CsvSource({"TEXT", "PARQUET"})
  void anEmptyWindowOnlyMarksTheDirectoryComplete(FileType type) throws Exception {
    createPeople();
    run(importing("t").fileType(type));
    List<String> before = entries(out);
    Files.delete(out.resolve("_SUCCESS"));

    assertThat(run(merging("id").fileType(type).where("id > 2")).files()).isZero();
    assertThat(entries(out)).isEqualTo(before).contains("_SUCCESS");
  }

  @Test
  void refusesABaseThatIsUnlikeTheNewRows() throws Exception {
    createPeople();
    run(importing("t").fileType(FileType.AVRO));
    List<String> before = entries(out);

    assertThat(refusal(merging("id")))
        .hasMessageContaining("is stored as AVRO, and the new rows as TEXT");
    assertThat(refusal(merging("id").fileType(FileType.AVRO).columns(List.of("id"))))
        .hasMessageContaining("has the columns id, name, and the new rows have id");
    assertThat(refusal(merging("idd").fileType(FileType.AVRO)).remedy())
        .contains(Remedy.CHOOSE_MERGE_KEY);
    db.execute("ALTER TABLE t MODIFY id VARCHAR(9)");
    assertThat(refusal(merging("id").fileType(FileType.AVRO)))
        .hasMessageContaining("column id as INTEGER");
    assertThat(entries(out)).isEqualTo(before);

    db.execute("ALTER TABLE t MODIFY id INT");
    run(importing("t").columns(List.of("name", "id")));
    assertThat(refusal(merging("id")))
        .hasMessageContainingAll("unlike the new rows", "Column id, line 1");
  }

  @Test
  void aWidenedColumnIsRewrittenAndANarrowedOneMustFit() throws Exception {
    db.execute("CREATE TABLE t (id INT, n DECIMAL(4,1)); INSERT INTO t VALUES (1, 100.5)");
    run(importing("t").fileType(FileType.PARQUET));
    db.execute("DELETE FROM t; ALTER TABLE t MODIFY n DECIMAL(2,1); INSERT INTO t VALUES (2, 1.5)");
    assertThat(refusal(merging("id").fileType(FileType.PARQUET))).hasMessageContaining("100.5");

    db.execute("ALTER TABLE t MODIFY id BIGINT, MODIFY n DECIMAL(20,3); CREATE TABLE twin LIKE t");
    assertThat(notesOf(merging("id").fileType(FileType.PARQUET)))
        .contains("Older files that were rewritten in the form of the new ones: 1.");
    run(exporting("twin"));
    assertThat(db.rows("SELECT * FROM twin ORDER BY id")).containsExactly("1|100.500", "2|1.500");
  }

  @Test
  void mergesTwoDirectoriesOfTypedFilesAndLeavesThem() throws Exception {
    db.execute(
        """
        CREATE TABLE t (id INT, at DATETIME(6), n DECIMAL(30,2)); CREATE TABLE twin LIKE t;
        INSERT INTO t VALUES (1, '2020-01-01 00:00:00.000001', 1), (2, '2020-01-01', 2)
        """);
    for (FileType type : List.of(FileType.AVRO, FileType.PARQUET, FileType.ORC)) {
      Path older = scratch.resolve("older");
      Path newer = scratch.resolve("newer");
      run(importing("t").fileType(type).target(older.toString()));
      run(
          importing()
              .query("SELECT id, at, CAST(9 AS DECIMAL(30,2)) n FROM t WHERE id = 2")
              .fileType(type)
              .target(newer.toString()));
      List<String> before = entries(older);

      Report report =
          engine()
              .run(
                  MergePlan.builder()
                      .newer(newer.toString())
                      .older(older.toString())
                      .target(out.toString())
                      .ifExists(IfExists.REPLACE)
                      .key(List.of("id"))
                      .build());

      assertThat(report.rows()).isEqualTo(2);
      assertThat(entries(older)).isEqualTo(before);
      db.execute("DELETE FROM twin");
      run(exporting("twin"));
      assertThat(db.rows("SELECT id, MICROSECOND(at), n FROM twin ORDER BY id"))
          .containsExactly("1|1|1.00", "2|0|9.00");
    }
  }

  @Test
  void mergedAvroKeepsTheNamesThatSqoopGave() throws Exception {
    db.execute("CREATE TABLE t (id INT, `class` TEXT); INSERT INTO t VALUES (1, 'a')");
    Path older = scratch.resolve("older");
    run(
        importing("t")
            .fileType(FileType.AVRO)
            .types(TypeRules.builder().plainTypes(true).build())
            .target(older.toString()));

    engine()
        .run(
            MergePlan.builder()
                .newer(older.toString())
                .older(older.toString())
                .target(out.toString())
                .key(List.of("id"))
                .build());

    assertThat(schemaIn(out)).contains("\"_class\"").isEqualTo(schemaIn(older));
  }

  private static String schemaIn(Path folder) throws IOException {
    try (var file =
        new DataFileReader<>(
            folder.resolve("part-m-00000.avro").toFile(), new GenericDatumReader<>())) {
      return file.getSchema().toString();
    }
  }

  /** As Sqoop's generated class writes a row of one INT. */
  record Generated(int id) implements Writable {
    @Override
    public void write(DataOutput out) throws IOException {
      out.writeBoolean(false);
      out.writeInt(id);
    }

    @Override
    public void readFields(DataInput in) {
      throw new UnsupportedOperationException();
    }
  }

  @Test
  void recordsOfSqoopsOwnClassBecomeTextLikeTheNewOnes() throws Exception {
    db.execute("CREATE TABLE t (id INT); CREATE TABLE twin LIKE t; INSERT INTO t VALUES (2), (3)");
    try (SequenceFile.Writer writer =
        SequenceFile.createWriter(
            configuration,
            SequenceFile.Writer.file(
                new org.apache.hadoop.fs.Path(out.resolve("part-m-00000").toUri())),
            SequenceFile.Writer.keyClass(LongWritable.class),
            SequenceFile.Writer.valueClass(Generated.class))) {
      writer.append(new LongWritable(), new Generated(1));
      writer.append(new LongWritable(), new Generated(2));
    }

    assertThat(notesOf(merging("id").fileType(FileType.SEQUENCE).validates(true)))
        .contains("Older files that were rewritten in the form of the new ones: 1.");
    assertThat(entries(out))
        .as("with no checksum of the file that went")
        .containsExactly("_SUCCESS", "part-m-00000", "part-m-00001");
    run(exporting("twin"));
    assertThat(db.rows("SELECT id FROM twin ORDER BY id")).containsExactly("1", "2", "3");
  }
}
