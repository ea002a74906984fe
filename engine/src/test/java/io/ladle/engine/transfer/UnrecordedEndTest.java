package io.ladle.engine.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.engine.LadleException;
import io.ladle.engine.fs.LocalDisk;
import io.ladle.engine.plan.ExportPlan;
import io.ladle.engine.plan.ImportPlan;
import io.ladle.engine.plan.ImportPlan.IfExists;
import io.ladle.engine.plan.Increment;
import io.ladle.engine.plan.Increment.Keeper;
import io.ladle.engine.plan.Increment.Mode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A run that the next would take for dead does not report a success, and its rerun converges. */
class UnrecordedEndTest extends TransferFixture {
  private static final String REFUSED = "test.refused";

  /** The local disk, which neither deletes nor renames onto the paths that a setting matches. */
  public static final class RefusingDisk extends LocalDisk {
    public RefusingDisk() throws IOException {
      super(new Configuration(false));
    }

    @Override
    public boolean delete(org.apache.hadoop.fs.Path path, boolean recursive) throws IOException {
      return allows("delete " + path) && super.delete(path, recursive);
    }

    @Override
    public boolean rename(org.apache.hadoop.fs.Path from, org.apache.hadoop.fs.Path to)
        throws IOException {
      return allows("rename " + to) && super.rename(from, to);
    }

    private boolean allows(String call) {
      return !call.matches(getConf().get(REFUSED, ""));
    }
  }

  @BeforeEach
  void createSource() throws SQLException {
    db.execute("CREATE TABLE t (id INT); INSERT INTO t VALUES (1), (2)");
    configuration.setClass(
        "fs.file.impl", RefusingDisk.class, org.apache.hadoop.fs.FileSystem.class);
    configuration.setBoolean("fs.file.impl.disable.cache", true);
  }

  private LadleException unknownOutcome(String refusedCalls, Runnable work) {
    configuration.set(REFUSED, refusedCalls);
    LadleException failure = failureOf(work);
    configuration.unset(REFUSED);
    assertThat(failure.kind()).isEqualTo(LadleException.Kind.UNKNOWN_OUTCOME);
    return failure;
  }

  @Test
  void anAppendWhoseJournalStays() throws Exception {
    ImportPlan.Builder plan = importing("t").ifExists(IfExists.APPEND);
    run(plan);
    db.execute("UPDATE t SET id = id + 2");
    assertThat(unknownOutcome("delete .*/(journal|[-\\w]{36})", () -> run(plan)))
        .hasMessageContainingAll("are published in", "replaces their files");
    assertEveryIdOnce(4);
    run(plan);
    assertEveryIdOnce(4);
    db.execute("UPDATE t SET id = id + 2");
    run(plan);
    assertEveryIdOnce(6);
  }

  @Test
  void oneOfSeveralTablesDoesNotInviteARerun() throws Exception {
    configuration.set(REFUSED, "delete .*/out/a/.*journal");
    List<ImportPlan> plans = new ArrayList<>();
    for (String name : List.of("a", "b")) {
      Path target = Files.createDirectories(out.resolve(name));
      plans.add(importing("t").ifExists(IfExists.APPEND).target(target.toString()).build());
    }
    LadleException failure = failureOf(() -> engine().run(plans));
    assertThat(failure.kind()).isEqualTo(LadleException.Kind.PARTLY_DONE);
    assertThat(failure).hasMessageContainingAll("out/a", "would get their rows again");
    assertThat(entries(out.resolve("b"))).containsExactly("_SUCCESS", "part-m-00000");
  }

  @Test
  void aJournalThatNoRunWouldFollowIsOnlyNoted() throws Exception {
    configuration.set(REFUSED, "delete .*/journal");
    assertThat(notesOf(importing("t"))).singleElement().asString().contains("Cannot remove");
    assertEveryIdOnce(2);
  }

  @ParameterizedTest
  @CsvSource({
    "CALLER, rename .*/watermarks/.*/0+2",
    "CALLER, rename .*/windows/.*",
    "NAMED, rename .*/watermarks/.*/0+2"
  })
  void aWindowThatStaysPending(Keeper keeper, String refusedCalls) throws Exception {
    ImportPlan.Builder plan =
        importing("t")
            .ifExists(IfExists.APPEND)
            .increment(Increment.of(Mode.APPEND, "id", Optional.empty()).keptBy(keeper, "load"));
    assertThat(unknownOutcome(refusedCalls, () -> run(plan)))
        .hasMessageContaining("The rows up to 2 are published in");
    assertThat(run(plan).lastValue()).contains("2");
    assertEveryIdOnce(2);
  }

  @Test
  void anExportWhoseRecordStays() throws Exception {
    ExportPlan.Builder plan = exporting("t", "3\n");
    assertThat(unknownOutcome("delete .*/runs/.*/\\d+", () -> run(plan)))
        .hasMessageContaining("All the records are committed to");
    run(plan);
    assertThat(db.rows("SELECT id FROM t")).containsExactly("1", "2", "3");
    run(plan);
    assertThat(db.rows("SELECT id FROM t")).containsExactly("1", "2", "3", "3");
  }
}
