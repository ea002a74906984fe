package io.ladle.engine.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.engine.Cancellation;
import io.ladle.engine.Progress;
import io.ladle.engine.db.Database;
import io.ladle.engine.db.JdbcDialect;
import io.ladle.engine.format.RowSources;
import io.ladle.engine.plan.ExportPlan;
import io.ladle.testkit.TestDatabase;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The rows of a query have no files to be known by. */
class ExportCursorTest extends TransferFixture {
  @Override
  TestDatabase newDatabase() throws Exception {
    return TestDatabase.h2();
  }

  @Test
  void anInputWithNoFilesIsKnownByItsRecordsInAnyOrder() throws Exception {
    db.execute("CREATE TABLE t (a INT, b INT)");
    String digest = digestOf("1,2\n3,4\n");
    assertThat(digestOf("3,4\n1,2\n")).isEqualTo(digest);
    assertThat(digestOf("1,4\n3,2\n")).isNotEqualTo(digest);
    assertThat(digestOf("2,1\n4,3\n")).isNotEqualTo(digest);
    assertThat(digestOf("1,2\n3,4\n3,4\n")).isNotEqualTo(digest);
  }

  private String digestOf(String records) throws Exception {
    ExportPlan plan = exporting("t", records).build();
    Cancellation cancellation = new Cancellation();
    Database database =
        new Database(plan.login(), new JdbcDialect(), getClass().getClassLoader(), cancellation);
    try (Run run =
        new Run(
            database, Optional.empty(), configuration, new Progress(line -> {}), cancellation)) {
      RowSources found = ExportSources.of(plan, run);
      RowSources withoutFiles = RowSources.of(found.report(), List.of(), found.sources());
      ExportTarget target = new ExportTarget(plan, run, db.connection(), all -> all);
      try (ExportCursor cursor =
          new ExportCursor(plan, withoutFiles, target.columns(), run.progress)) {
        cursor.skipTo(Long.MAX_VALUE);
        return cursor.digest();
      }
    }
  }
}
