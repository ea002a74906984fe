package io.ladle.engine.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.engine.LadleException;
import io.ladle.engine.Remedy;
import io.ladle.engine.plan.FileType;
import io.ladle.engine.plan.ImportPlan;
import io.ladle.engine.plan.TypeRules;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What every database must do: each type out as the expected text, and back unchanged. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class DialectContract extends ExportModeContract {
  /** A column type, with SQL literals and the default text of each. NULL is added to every one. */
  record TypeCase(String type, List<String> literals, List<String> texts, boolean onlyAsText) {
    /** Marks values, such as infinity, that a typed format must refuse unless they go as text. */
    TypeCase notFinite() {
      return new TypeCase(type, literals, texts, true);
    }
  }

  /** {@code pairs} alternates a literal and its text. */
  static TypeCase type(String type, String... pairs) {
    List<String> literals = new ArrayList<>(List.of("NULL"));
    List<String> texts = new ArrayList<>(List.of("null"));
    for (int i = 0; i < pairs.length; i += 2) {
      literals.add(pairs[i]);
      texts.add(pairs[i + 1]);
    }
    return new TypeCase(type, literals, texts, false);
  }

  static TypeCase numbers(String type, String... values) {
    return type(
        type, Stream.of(values).flatMap(value -> Stream.of(value, value)).toArray(String[]::new));
  }

  abstract Stream<TypeCase> types();

  /** Returns the condition that a.v and b.v are the very same value. */
  String sameValue(String type) {
    return "a.v IS NOT DISTINCT FROM b.v";
  }

  String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  /** Returns the formats in which every type must make the round trip. */
  Stream<FileType> formats() {
    return Stream.of(FileType.values());
  }

  /** Makes tables t and twin with a column for each type, and fills t. */
  private List<TypeCase> createTableOfEveryType() throws SQLException {
    List<TypeCase> types = types().toList();
    String columns =
        IntStream.range(0, types.size())
            .mapToObj(i -> ", c%d %s NULL".formatted(i, types.get(i).type()))
            .collect(Collectors.joining());
    for (String table : List.of("t", "twin")) {
      db.execute("CREATE TABLE %s (id INT PRIMARY KEY%s)".formatted(table, columns));
    }
    for (int id = 0; id < rowsOf(types); id++) {
      int row = id;
      String values =
          types.stream()
              .map(type -> ", " + type.literals().get(row < type.literals().size() ? row : 0))
              .collect(Collectors.joining());
      db.execute("INSERT INTO t VALUES (" + id + values + ")");
    }
    return types;
  }

  private static int rowsOf(List<TypeCase> types) {
    return types.stream().mapToInt(type -> type.literals().size()).max().orElseThrow();
  }

  @Test
  void everyTypeHasItsText() throws Exception {
    List<TypeCase> types = createTableOfEveryType();
    SoftAssertions softly = new SoftAssertions();
    for (int i = 0; i < types.size(); i++) {
      TypeCase type = types.get(i);
      run(
          importing()
              .connections(1)
              .query(
                  "SELECT id, c%d FROM t WHERE id < %d AND $CONDITIONS ORDER BY id"
                      .formatted(i, type.texts().size())));
      String expected =
          IntStream.range(0, type.texts().size())
              .mapToObj(id -> id + "," + type.texts().get(id) + "\n")
              .collect(Collectors.joining());
      softly.assertThat(text()).as(type.type()).isEqualTo(expected);
    }
    softly.assertAll();
  }

  @ParameterizedTest
  @MethodSource("formats")
  void everyTypeRoundTrips(FileType format) throws Exception {
    List<TypeCase> types = createTableOfEveryType();
    ImportPlan.Builder plan = importing("t").fileType(format);
    Map<String, TypeRules.NewType> asText = new HashMap<>();
    for (int i = 0;
        i < types.size() && format != FileType.TEXT && format != FileType.SEQUENCE;
        i++) {
      if (types.get(i).onlyAsText()) {
        assertThat(refusal(importing("t").fileType(format).columns(List.of("c" + i))).remedy())
            .as(types.get(i).type())
            .contains(Remedy.KEEP_AS_TEXT);
        asText.put("c" + i, TypeRules.NewType.TEXT);
      }
    }
    run(plan.types(TypeRules.builder().overrides(asText).build()));

    for (String mode : writeModes()) {
      db.execute(mode);
      db.execute("DELETE FROM twin");
      run(exporting("twin").validates(true));
      assertTwinEqualsTable(types, mode);
    }
  }

  @Test
  void everyTypeIsUpdatedExactly() throws Exception {
    List<TypeCase> types = createTableOfEveryType();
    run(importing("t"));
    db.execute("INSERT INTO twin (id) SELECT id FROM t");
    run(exporting("twin").updateKey(List.of("id")).validates(true));
    assertTwinEqualsTable(types, "update");
  }

  private void assertTwinEqualsTable(List<TypeCase> types, String how) throws SQLException {
    List<String> changed = new ArrayList<>();
    for (int i = 0; i < types.size(); i++) {
      String same = sameValue(types.get(i).type()).replace(".v", ".c" + i);
      if (db.rows("SELECT a.id FROM t a JOIN twin b ON a.id = b.id AND " + same).size()
          != rowsOf(types)) {
        changed.add(types.get(i).type());
      }
    }
    assertThat(changed).as(how).isEmpty();
  }

  @Test
  void oddNamesStayNames() throws Exception {
    String table = "order `of\" the%day";
    List<String> names = List.of("1st", "a b", "a-b", "a_b", "select", "名称", "x`y\"z", "what?");
    String columns =
        names.stream().map(name -> quote(name) + " INT").collect(Collectors.joining(", "));
    db.execute("CREATE TABLE %s (%s)".formatted(quote(table), columns));
    db.execute("INSERT INTO %s VALUES (1, 2, 3, 4, 5, 6, 7, 8)".formatted(quote(table)));
    run(importing(table));
    for (String mode : writeModes()) {
      db.execute(mode);
      run(exporting(table));
    }
    assertThat(db.rows("SELECT * FROM " + quote(table)))
        .hasSize(1 + writeModes().size())
        .containsOnly("1|2|3|4|5|6|7|8");
  }

  @Test
  void namesMatchInAnyCaseAndColumnsKeepTheGivenOrder() throws Exception {
    db.execute("CREATE TABLE people (id INT, name VARCHAR(9), years INT)");
    db.execute("INSERT INTO people VALUES (1, 'ann', 30), (2, 'bo', 40)");
    run(importing("People").columns(List.of("Years", "Id")).where("name = 'bo' -- only one"));
    assertThat(text()).isEqualTo("40,2\n");
    run(exporting("People").columns(List.of("Years", "Id")));
    assertThat(db.rows("SELECT * FROM people WHERE name IS NULL")).containsExactly("2|<null>|40");
  }

  @Test
  void generatedColumnsAreReadAndThenComputedAgain() throws Exception {
    db.execute(
        "CREATE TABLE t (a INT, twice INT GENERATED ALWAYS AS (a * 2) %s, c INT DEFAULT (1 + 1))"
            .formatted(generatedStorage()));
    db.execute("INSERT INTO t (a, c) VALUES (21, 5)");
    run(importing("t"));
    assertThat(text()).isEqualTo("21,42,5\n");
    run(exporting("t"));
    assertThat(db.rows("SELECT * FROM t")).containsExactly("21|42|5", "21|42|5");
  }

  String generatedStorage() {
    return "STORED";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "7000,toolong,1.00,2020-01-01 00:00:00   | 'toolong'",
        "1,dup,1.00,2020-01-01 00:00:00          | refuses",
        "7000,null,1.00,2020-01-01 00:00:00      | refuses",
        "99999999999,abc,1.00,2020-01-01 00:00:00| refuses",
        "7000,abc,1234.5,2020-01-01 00:00:00     | refuses",
        "x,abc,1.00,2020-01-01 00:00:00          | 'x'",
        "7000.5,abc,1.00,2020-01-01 00:00:00     | '7000.5'",
        "7000,abc,1.005,2020-01-01 00:00:00      | '1.005'",
        "7000,abc,1.00,2020-01-01 00:00:00.5     | 00:00:00.5'",
        "7000,abc,1.00,2020-02-30 00:00:00       | 2020-02-30",
        "7000,abc,1.00                           | 3 fields",
        "7000,abc,1.00,2020-01-01 00:00:00,extra | 5 fields",
      })
  void oneBadRowIsLocatedAndNothingIsExported(String bad, String named) throws Exception {
    db.execute(
        "CREATE TABLE t (id INT PRIMARY KEY, s VARCHAR(3) NOT NULL, price DECIMAL(5,2), sold %s(0))"
            .formatted(localTimestamp()));
    String content =
        IntStream.rangeClosed(2, 9000)
            .mapToObj(
                n ->
                    (n == 7001 ? bad : (n == 7000 ? 0 : n) + ",abc,1.00,2020-01-01 00:00:00")
                        + "\n")
            .collect(Collectors.joining());
    exporting("t", "1,abc,1.00,2020-01-01 00:00:00\n");
    Files.writeString(out.resolve("part-m-00001"), content);
    for (String mode : writeModes()) {
      db.execute(mode);
      LadleException failure = refusal(exporting("t"));
      assertThat(failure.kind()).isEqualTo(LadleException.Kind.DATA);
      assertThat(failure).hasMessageContainingAll("ine 7000 of", "part-m-00001", named);
      assertThat(db.rows("SELECT COUNT(*) FROM t")).containsExactly("0");
    }
  }

  @Test
  void aMissingTableOrColumnIsNamedAndLeavesNothing() throws Exception {
    db.execute("CREATE TABLE people (id INT, surname VARCHAR(9))");
    assertThat(refusal(importing("peeple")).getMessage())
        .contains("no table peeple")
        .containsIgnoringCase("Did you mean people?");
    assertThat(refusal(importing("people").columns(List.of("sirname"))).getMessage())
        .contains("no column sirname")
        .containsIgnoringCase("Did you mean surname?");
    assertThat(refusal(importing("people").splitBy("nothing")))
        .hasMessageContaining("no column nothing");
    assertThat(refusal(importing("people").where("absent > 1")).getMessage())
        .containsIgnoringCase("absent");
    assertThat(entries(scratch)).isEmpty();
  }

  @Test
  void listsTablesButNotViews() throws Exception {
    db.execute(
        "CREATE TABLE b (id INT); CREATE TABLE a (id INT); CREATE VIEW v AS SELECT * FROM a");
    assertThat(engine().listTables(login().build()))
        .map(String::toLowerCase)
        .containsExactly("a", "b");
    assertThat(run(importing("v")).rows()).isZero();
    assertThat(entries(out)).containsExactly("_SUCCESS", "part-m-00000");
  }
}
