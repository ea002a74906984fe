package io.ladle.engine.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.engine.plan.FileType;
import io.ladle.engine.plan.ImportPlan;
import io.ladle.engine.plan.ImportPlan.IfExists;
import io.ladle.engine.plan.OnLoss;
import io.ladle.engine.plan.TextFormat;
import io.ladle.engine.plan.TypeRules;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Imports that read their files back. */
class ValidationTest extends TransferFixture {
  private static TypeRules.Builder sqoopsTypes() {
    return TypeRules.builder()
        .plainTypes(true)
        .decimalsAsText(true)
        .flagsAsBooleans(true)
        .zone(ZoneId.of("Asia/Tokyo"));
  }

  @ParameterizedTest
  @EnumSource(FileType.class)
  void everyTypePassesAsItIsAndAsSqoopStoresIt(FileType type) throws Exception {
    db.execute(
        """
        CREATE TABLE t (`class` INT, flag TINYINT(1), bits BIT(10), big BIGINT UNSIGNED, z INT(5) ZEROFILL, n DECIMAL(65,30), m DECIMAL(9,3),
          f FLOAT, d DOUBLE, s TEXT, b BLOB, day DATE, clock TIME(3), at DATETIME(3), stamp TIMESTAMP(3) NULL, y YEAR, j JSON);
        INSERT INTO t VALUES (1, 1, 1, 9223372036854775807, 42, 1.5, 1, 16777216, 1e300, 'a\\nb,"c"', x'00ff', '1582-01-01', '10:00:00.120',
          '2020-01-31 10:00:00', '2020-01-31 10:00:00.5', 2020, '{"a": 1}'),
          (2, 0, 0, 0, 0, 0, -0.001, 0.1, -1e-7, '', '', '9999-12-31', '00:00:00', '1000-01-01', NULL, NULL, 'null');
        INSERT INTO t () VALUES ()
        """);

    for (TypeRules types :
        List.of(TypeRules.builder().build(), sqoopsTypes().lineBreakReplacement("\n\n").build())) {
      assertThat(notesOf(importing("t").fileType(type).types(types).validates(true)))
          .contains("Validated table t: 3 rows were read back, and every column matches.");
    }
  }

  @Test
  void aLossThatWasAllowedNamesItsColumnsAndPublishesNothing() throws Exception {
    db.execute(
        "CREATE TABLE t (id INT, flag TINYINT(1), at DATETIME(6), s TEXT); INSERT INTO t VALUES (1, 4, '2020-01-31 10:00:00.000001', 'null')");
    Supplier<ImportPlan.Builder> lossy =
        () -> importing("t").ifExists(IfExists.FAIL).onLoss(OnLoss.ALLOW).validates(true);

    assertThat(refusal(lossy.get().fileType(FileType.AVRO).types(sqoopsTypes().build())))
        .hasMessageEndingWith("the files differ from table t in the columns flag, at.");
    assertThat(refusal(lossy.get().text(TextFormat.delimited().build())))
        .hasMessageEndingWith("in the column s.");
    db.execute("UPDATE t SET s = 'a,b'");
    assertThat(refusal(lossy.get().text(TextFormat.delimited().build())))
        .hasMessageContainingAll("Validation failed", "found 5 fields");
    db.execute("UPDATE t SET s = 'a\\nb'");
    assertThat(refusal(lossy.get().columns(List.of("s")).text(TextFormat.delimited().build())))
        .hasMessageContaining("have 2 rows, and not the 1 of table t");
    assertThat(entries(scratch)).isEmpty();
  }
}
