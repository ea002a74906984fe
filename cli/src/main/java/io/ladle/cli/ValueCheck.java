package io.ladle.cli;

import io.ladle.engine.LadleException;
import io.ladle.engine.Progress;
import io.ladle.engine.plan.ExportPlan;
import io.ladle.engine.plan.ImportPlan;
import io.ladle.engine.plan.Login;
import io.ladle.engine.plan.OnLoss;
import io.ladle.engine.transfer.Engine;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToLongBiFunction;
import org.apache.hadoop.conf.Configuration;

/** Reads a step's rows, writes nothing, and finds the values on which a run would fail. */
final class ValueCheck {
  private final Configuration configuration;
  private final Consumer<String> findings;
  private final Consumer<LadleException> failures;
  private boolean allArrive = true;

  ValueCheck(
      Configuration configuration, Consumer<String> findings, Consumer<LadleException> failures) {
    this.configuration = configuration;
    this.findings = findings;
    this.failures = failures;
  }

  static boolean appliesTo(Tool tool) {
    return tool == Tool.IMPORT || tool == Tool.IMPORT_ALL_TABLES || tool == Tool.EXPORT;
  }

  /** Returns whether every value would arrive. Throws if they cannot be read. */
  boolean run(Tool tool, Plans plans, Login login) {
    if (tool == Tool.EXPORT) {
      ExportPlan plan = plans.exportPlan(login);
      check(
          plan.origin(),
          plan.onLoss(),
          (engine, rule) -> engine.tryOut(plan.toBuilder().onLoss(rule).build()));
      return allArrive;
    }
    List<ImportPlan> tables =
        tool == Tool.IMPORT
            ? Collections.singletonList(plans.importPlan(login))
            : plans.importPlans(
                login, () -> new Engine(configuration, new Progress(line -> {})).listTables(login));
    for (ImportPlan plan : tables) {
      check(
          plan.source(),
          plan.onLoss(),
          (engine, rule) -> engine.tryOut(plan.toBuilder().onLoss(rule).build()));
    }
    return allArrive;
  }

  /** The first bad value has a row and a remedy; a second pass counts them all. */
  private void check(String source, OnLoss rule, ToLongBiFunction<Engine, OnLoss> trial) {
    Progress progress = new Progress(line -> {});
    long rows;
    try {
      rows = trial.applyAsLong(new Engine(configuration, progress), rule);
    } catch (LadleException e) {
      if (e.kind() != LadleException.Kind.DATA) {
        throw e;
      }
      allArrive = false;
      failures.accept(e);
      progress.startAgain();
      try {
        rows = trial.applyAsLong(new Engine(configuration, progress), OnLoss.ALLOW);
      } catch (LadleException again) {
        findings.accept(Option.ON_LOSS + " allow would not let it run: " + again.getMessage());
        return;
      }
    }
    findings.accept("Checked " + rows + " rows of " + source + ".");
    progress.changes().forEach(findings);
  }
}
