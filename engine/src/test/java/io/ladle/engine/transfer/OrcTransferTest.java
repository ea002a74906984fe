package io.ladle.engine.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.engine.LadleException;
import io.ladle.engine.Remedy;
import io.ladle.engine.format.orc.PlainOrc;
import io.ladle.engine.plan.Compression;
import io.ladle.engine.plan.FileType;
import io.ladle.engine.plan.ImportPlan;
import io.ladle.engine.plan.OnLoss;
import io.ladle.testkit.PyArrow;
import io.ladle.testkit.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole imports and exports of ORC, checked against Arrow's C++ implementation. */
class OrcTransferTest extends TransferFixture {
  @Override
  TestDatabase newDatabase() throws Exception {
    return TestDatabase.h2();
  }

  private ImportPlan.Builder importingOrc() {
    return importing("t").fileType(FileType.ORC).connections(1);
  }

  private Path part() throws Exception {
    return Files.createDirectories(out).resolve("part-m-00000.orc");
  }

  private void assertExportsWhatWasImported() throws Exception {
    db.execute("CREATE TABLE twin AS SELECT * FROM t WITH NO DATA");
    run(exporting("twin"));
    assertThat(db.rows("SELECT * FROM twin")).isEqualTo(db.rows("SELECT * FROM t"));
  }

  @ParameterizedTest
  @CsvSource({
    ",SNAPPY",
    "NONE,UNCOMPRESSED",
    "GZIP,ZLIB",
    "DEFLATE,ZLIB",
    "SNAPPY,SNAPPY",
    "LZ4,LZ4",
    "ZSTD,ZSTD"
  })
  void arrowReadsEveryTypeWithEveryCodec(Compression codec, String codecInFile) throws Exception {
    db.execute(
        """
        CREATE TABLE t ("a b" BOOLEAN, "名称" TINYINT, "x`y" SMALLINT, "1st" INT, "a.b" BIGINT,
          narrow DECIMAL(18,2), wide DECIMAL(38,10), f REAL, d DOUBLE PRECISION, s VARCHAR(999),
          b VARBINARY(9), sold DATE, stamp TIMESTAMP(6), moment TIMESTAMP(6) WITH TIME ZONE);
        INSERT INTO t VALUES
          (TRUE, -128, -32768, -2147483648, -9223372036854775808, -9999999999999999.99,
           9999999999999999999999999999.9999999999, 0.5, 'NaN', '👑', X'00ff', '0001-01-01',
           '2021-03-14 02:30:00.674123', '2021-11-07 01:30:00-05:00'),
          (FALSE, 127, 32767, 2147483647, 9223372036854775807, 0.1, -1200, 16777216, 1e-300,
           REPEAT('ab', 400), X'', '1582-10-10', '1969-12-31 23:59:58.5', '1969-12-31 23:59:59.0009Z');
        INSERT INTO t (s, sold) VALUES ('', '9999-12-31')
        """);
    run(codec == null ? importingOrc() : importingOrc().compression(codec));
    String script =
        """
        from pyarrow.orc import ORCFile
        file = ORCFile(sys.argv[1])
        print(file.compression)
        table = file.read()
        for name, column in zip(table.column_names, table.columns):
            print(name, column.type, *column.to_pylist(), sep='|')
        """;
    assertThat(PyArrow.run(script, part()))
        .containsExactly(
            codecInFile,
            "a b|bool|True|False|None",
            // Plain JDBC leaves room for a TINYINT that is unsigned.
            "名称|int16|-128|127|None",
            "x`y|int16|-32768|32767|None",
            "1st|int32|-2147483648|2147483647|None",
            "a.b|int64|-9223372036854775808|9223372036854775807|None",
            "NARROW|decimal128(18, 2)|-9999999999999999.99|0.10|None",
            "WIDE|decimal128(38, 10)|9999999999999999999999999999.9999999999|-1200.0000000000|None",
            "F|float|0.5|16777216.0|None",
            "D|double|nan|1e-300|None",
            "S|string|👑|" + "ab".repeat(400) + "|",
            "B|binary|b'\\x00\\xff'|b''|None",
            "SOLD|date32[day]|0001-01-01|1582-10-10|9999-12-31",
            "STAMP|timestamp[ns]|2021-03-14 02:30:00.674123|1969-12-31 23:59:58.500000|None",
            "MOMENT|timestamp[ns]|2021-11-07 06:30:00|1969-12-31 23:59:59.000900|None");
    db.execute("CREATE TABLE twin AS SELECT * FROM t WITH NO DATA");
    assertThat(run(exporting("twin")).rows()).isEqualTo(3);
    assertThat(db.rows("SELECT * FROM t EXCEPT SELECT * FROM twin")).isEmpty();
  }

  @Test
  void arrowReadsDictionariesAndLongColumns() throws Exception {
    db.execute(
        "CREATE TABLE t AS SELECT X id, NULLIF('k' || MOD(X, 7), 'k0') kind, 'n' || X * X name"
            + " FROM SYSTEM_RANGE(1, 25000)");
    run(importingOrc());
    String script =
        """
        from pyarrow import orc
        for row in orc.read_table(sys.argv[1]).to_pylist():
            print(*(value or '<null>' for value in row.values()), sep='|')
        """;
    assertThat(PyArrow.run(script, part())).isEqualTo(db.rows("SELECT * FROM t"));
  }

  @Test
  void exportsWhatArrowWrote() throws Exception {
    PyArrow.run(
        """
        from datetime import *; from decimal import Decimal; from pyarrow import orc
        orc.write_table(pyarrow.table({
            'price': [Decimal('-12345678901234567890.50'), None], 'name': ['名称', ''],
            'sold': [date(1, 1, 1), date(1582, 10, 10)],
            'stamp': [datetime(1969, 12, 31, 23, 59, 59, 500000), datetime(1900, 1, 1, 2, 3, 4, 5)],
            'moment': [datetime(2021, 11, 7, 6, 30, tzinfo=timezone.utc), None],
        }), sys.argv[1], compression='zstd')
        """,
        part());
    db.execute(
        "CREATE TABLE t (name VARCHAR(9), price DECIMAL(22,2), sold DATE, stamp TIMESTAMP(6),"
            + " moment TIMESTAMP WITH TIME ZONE)");
    run(exporting("t"));
    assertThat(db.rows("SELECT * FROM t"))
        .containsExactly(
            "名称|-12345678901234567890.50|0001-01-01|1969-12-31 23:59:59.5|2021-11-07 06:30:00+00",
            "|<null>|1582-10-10|1900-01-01 02:03:04.000005|<null>");
  }

  @Test
  void timestampsOfEveryAgeAndClockChangeComeBack() throws Exception {
    db.execute(
        """
        CREATE TABLE t (stamp TIMESTAMP(6));
        INSERT INTO t VALUES '0001-01-01 00:00:00.000001', '1582-10-10 12:00:00.5',
          '1883-11-18 12:01:00', '1969-12-31 23:59:58.999999', '1969-12-31 23:59:59',
          '1969-12-31 23:59:59.000999', '1970-01-01 00:00:00.5', '2021-03-14 02:30:00',
          '2021-11-07 01:30:00', '9999-12-31 23:59:59.999999'
        """);
    run(importingOrc());
    assertExportsWhatWasImported();
  }

  @Test
  void theLastSecondBefore1970IsRefusedOrCounted() throws Exception {
    db.execute(
        "CREATE TABLE t (stamp TIMESTAMP(6)); INSERT INTO t VALUES '1969-12-31 23:59:59.001'");
    LadleException failure = refusal(importingOrc());
    assertThat(failure).hasMessageContainingAll("STAMP", "23:59:59.001", "last second before 1970");
    assertThat(failure.remedy()).contains(Remedy.KEEP_AS_TEXT);

    assertThat(notesOf(importingOrc().onLoss(OnLoss.ALLOW)).toString())
        .contains("STAMP", "did not arrive exactly");
    db.execute("UPDATE t SET stamp = '1969-12-31 23:59:59'");
    assertExportsWhatWasImported();
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "BZIP2")
  void emptyFilesAreRecognisedAndTruncatedOnesAreNamed(Compression codec) throws Exception {
    db.execute("CREATE TABLE t (id INT, name VARCHAR(20))");
    run(importingOrc().compression(codec));
    assertThat(run(exporting("t")).rows()).isZero();

    db.execute("INSERT INTO t SELECT X, 'n' || X * X FROM SYSTEM_RANGE(1, 20000)");
    run(importingOrc().compression(codec));
    byte[] whole = Files.readAllBytes(part());
    for (int length : new int[] {whole.length - 1, whole.length / 2, 40}) {
      Files.write(part(), Arrays.copyOf(whole, length));
      LadleException failure = refusal(exporting("t"));
      assertThat(failure).hasMessage("The ORC file " + part() + " is truncated or corrupt.");
      assertThat(failure.kind()).isEqualTo(LadleException.Kind.DATA);
    }
  }

  @Test
  void textThatStartsWithTheMagicWordIsStillText() throws Exception {
    db.execute("CREATE TABLE t (name VARCHAR(20))");
    assertThat(run(exporting("t", "ORC\nORCHID\nORC\n")).rows()).isEqualTo(3);
  }

  @Test
  void namesWithBackticksStayApartOrAreRefused() throws Exception {
    db.execute("CREATE TABLE t AS SELECT 1 \"x`a\", 2 \"x`b\", 3 \"x\"");
    run(importingOrc());
    assertExportsWhatWasImported();
    db.execute("ALTER TABLE t ADD \"y`\" INT");
    assertThat(refusal(importingOrc())).hasMessageContaining("the column name 'y`'");
  }

  @Test
  void bzip2IsRefusedByName() throws Exception {
    db.execute("CREATE TABLE t (id INT)");
    assertThat(refusal(importingOrc().compression(Compression.BZIP2)))
        .hasMessageContaining("ORC has no bzip2");
    assertThat(entries(scratch)).isEmpty();
  }

  @Test
  void oldHivesNumberedColumnsGoByPosition() throws Exception {
    PlainOrc.of("struct<_col0:int,_col1:string>").write(part(), "1|a", "2|b");
    PlainOrc.of("struct<>").write(out.resolve("part-m-00001"));
    db.execute("CREATE TABLE t (id INT, name VARCHAR(9))");
    run(exporting("t"));
    assertThat(db.rows("SELECT * FROM t")).containsExactly("1|a", "2|b");
  }

  @Test
  void aNestedColumnIsRefusedOnlyIfItIsWanted() throws Exception {
    PlainOrc.of("struct<tags:array<int>,id:int>").write(part(), "null|1");
    db.execute("CREATE TABLE t (id INT, tags VARCHAR(9))");
    assertThat(refusal(exporting("t"))).hasMessageContainingAll("Column tags", "array<int>");
    run(exporting("t").columns(List.of("id")));
    assertThat(db.rows("SELECT * FROM t")).containsExactly("1|<null>");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aTransactionalTableIsRefused(boolean insertOnly) throws Exception {
    if (insertOnly) {
      PlainOrc.of("struct<id:int>").write(out.resolve("delta_0000001_0000001_0000/000000_0"), "1");
    } else {
      PlainOrc.of(
              "struct<operation:int,originalTransaction:bigint,bucket:int,rowId:bigint,"
                  + "currentTransaction:bigint,row:struct<id:int>>")
          .write(out.resolve("bucket_00000"), "0|1|0|0|1|null");
    }
    db.execute("CREATE TABLE t (id INT)");
    assertThat(refusal(exporting("t")))
        .hasMessageContainingAll(out.toString(), "transactional (ACID)");
  }

  @Test
  void aLeapDayThatOnlyTheJulianCalendarHasIsRefused() throws Exception {
    PlainOrc.of("struct<sold:date>").write(part(), "1500-02-29");
    db.execute("CREATE TABLE t (sold DATE)");
    assertThat(refusal(exporting("t"))).hasMessageContainingAll("record 1 of", "1500-02-29");
  }
}
