package io.ladle.engine.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.engine.Cancellation;
import io.ladle.engine.db.Database;
import io.ladle.engine.db.DbColumn;
import io.ladle.engine.db.Dialect;
import io.ladle.engine.db.Query;
import io.ladle.engine.db.Session;
import io.ladle.engine.db.mysql.MySqlDialect;
import io.ladle.engine.db.postgresql.PostgresDialect;
import io.ladle.engine.plan.ImportPlan;
import io.ladle.engine.plan.Login;
import io.ladle.testkit.MySqlServer;
import io.ladle.testkit.PostgresServer;
import io.ladle.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever the key and wherever the cuts, every row falls in exactly one chunk. */
class ChunkPropertiesTest {
  /**
   * Types, each with SQL that makes a value of it from the number in place of the question mark.
   */
  private static final String[][] MYSQL = {
    {"INT", "? - 20"},
    {"BIGINT UNSIGNED", "18446744073709551615 - ?"},
    {"DECIMAL(9,3)", "? / 7"},
    {"FLOAT", "? / 7"},
    {
      "VARCHAR(9) COLLATE utf8mb4_general_ci",
      "ELT(1 + ? % 9, 'a', 'A', 'a ', 'ä', 'O''B', '', '\\\\', 'ß', 's')"
    },
    {"VARCHAR(9) CHARSET latin1 COLLATE latin1_bin", "LEFT(TO_BASE64(UNHEX(MD5(?))), 2)"},
    {"ENUM('z', 'b', 'y', 'a')", "1 + ? % 4"},
    {"VARBINARY(4)", "LEFT(UNHEX(MD5(?)), 2)"},
    {"DATE", "NULLIF(ELT(1 + ? % 4, '0000-00-00', '2020-00-01', '1582-10-10', '9999-12-31'), '')"},
    {"TIMESTAMP(6) NULL", "'2021-11-07 05:00:00' + INTERVAL ? * 200000001 MICROSECOND"},
    {"TIME", "SEC_TO_TIME(? * 9999 - 99999)"},
    {"BIT(9)", "?"}
  };

  private static final String[][] POSTGRESQL = {
    {"int", "? - 20"},
    {"numeric", "CAST((ARRAY['1.0', '1.00', 'NaN', '-1e30', '0'])[1 + ? % 5] AS numeric)"},
    {"float4", "? / 7.0"},
    {"text", "(ARRAY['a', 'A', 'O''B', '', '\\', 'ß', '?'])[1 + ? % 7]"},
    {"uuid", "CAST(md5(CAST(? AS text)) AS uuid)"},
    {"bytea", "decode(left(md5(CAST(? AS text)), 4), 'hex')"},
    {"date", "CAST((ARRAY['infinity', '0044-03-15 BC', '2020-01-01'])[1 + ? % 3] AS date)"},
    {"timestamptz", "TIMESTAMPTZ '2021-11-07 05:00Z' + ? * INTERVAL '200.000001 s'"},
    {"boolean", "? % 2 = 0"}
  };

  private static final int ROWS = 60;

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void everyRowFallsInExactlyOneChunk(boolean mySql) throws Exception {
    try (TestDatabase db = (mySql ? MySqlServer.shared() : PostgresServer.shared()).newDatabase()) {
      Login login =
          Login.builder(db.url())
              .properties(Map.of("user", db.user(), "password", db.password()))
              .build();
      Dialect dialect = mySql ? new MySqlDialect() : new PostgresDialect();
      db.execute(mySql ? "SET sql_mode = ''" : "SELECT 1");
      try (Session session =
          new Database(login, dialect, getClass().getClassLoader(), new Cancellation()).connect()) {
        for (int seed = 0; seed < 100; seed++) {
          Random random = new Random(seed * 7919L);
          int width = create(db, "t" + seed, mySql ? MYSQL : POSTGRESQL, random);
          Selection all =
              new Selection(
                  ImportPlan.builder(login).table("t" + seed).target("").build(),
                  dialect,
                  session.connection());
          List<Integer> ids = new ArrayList<>();
          for (Query range : ranges(all, width, dialect, session.connection(), random)) {
            all.where(range)
                .select("id")
                .strings(session.connection())
                .forEach(id -> ids.add(Integer.valueOf(id)));
          }
          assertThat(ids)
              .as("seed " + seed)
              .containsExactlyInAnyOrderElementsOf(IntStream.range(0, ROWS).boxed().toList());
          session.connection().rollback();
        }
      }
    }
  }

  /** Returns how many columns the key has. They are called k0, k1 and so on. */
  private static int create(TestDatabase db, String table, String[][] types, Random random)
      throws SQLException {
    List<String[]> key =
        random.ints(1 + random.nextInt(3), 0, types.length).mapToObj(i -> types[i]).toList();
    StringJoiner columns = new StringJoiner(", ");
    StringJoiner names = new StringJoiner(", ");
    for (int i = 0; i < key.size(); i++) {
      columns.add("k" + i + " " + key.get(i)[0]);
      names.add("k" + i);
    }
    StringJoiner rows = new StringJoiner(", ");
    int distinct = 1 + random.nextInt(50);
    for (int id = 0; id < ROWS; id++) {
      StringJoiner row = new StringJoiner(", ", "(" + id + ", ", ")");
      key.forEach(
          type ->
              row.add(
                  random.nextInt(8) == 0
                      ? "NULL"
                      : type[1].replaceFirst("\\?(?!')", "" + random.nextInt(distinct))));
      rows.add(row.toString());
    }
    db.execute(
        "CREATE TABLE %1$s (id INT, %2$s); INSERT INTO %1$s VALUES %3$s"
            .formatted(table, columns, rows));
    if (random.nextBoolean()) {
      db.execute("CREATE INDEX i%1$s ON %1$s (%2$s)".formatted(table, names));
    }
    return key.size();
  }

  /** The planner's own cuts, or those of any rows in any order. */
  private static List<Query> ranges(
      Selection all, int width, Dialect dialect, Connection connection, Random random)
      throws SQLException {
    List<DbColumn> key = all.columns().subList(1, 1 + width);
    if (dialect instanceof MySqlDialect && random.nextBoolean()) {
      return Cut.risingRanges(
          new IndexProbe(all, key, dialect, connection)
              .cuts(2 + random.nextInt(6), random.nextBoolean()));
    }
    List<Cut> cuts = Cut.read(connection, dialect.cutting().sample(all, key, 1), key);
    Collections.shuffle(cuts, random);
    return Cut.ranges(cuts.subList(0, Math.min(cuts.size(), 1 + random.nextInt(9))));
  }
}
