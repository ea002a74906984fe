package io.ladle.engine.transfer;

import io.ladle.engine.Background;
import io.ladle.engine.LadleException;
import io.ladle.engine.Report;
import io.ladle.engine.db.SqlErrors;
import io.ladle.engine.fs.FileSystems;
import io.ladle.engine.plan.ImportPlan;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;

/** The import of one or more tables: resolve all, copy all splits, and only then publish. */
final class Import {
  private Import() {}

  /** The plans share a login and a limit on connections. */
  static List<Report> run(List<ImportPlan> plans, Run run) {
    List<TableImport> tables =
        plans.stream().map(plan -> new TableImport(plan, run)).collect(Collectors.toList());
    Background<Path> opening =
        new Background<>(() -> FileSystems.qualified(plans.get(0).target(), run.configuration));
    if (plans.get(0).hive().isPresent()) {
      // Beside the database's login. A failure comes again when the table is looked for.
      new Background<>(run.hive::connection);
    }
    try (Workers workers = new Workers(run, plans.get(0).connections())) {
      List<Workers.Task> resolving = new ArrayList<>();
      resolving.add(
          connection -> run.dialect.timeZoneNote(connection).ifPresent(run.progress::note));
      resolving.addAll(
          tables.stream().map(table -> table.resolving(opening)).collect(Collectors.toList()));
      workers.runAll(
          tables.size() == 1 ? Collections.singletonList(Workers.inTurn(resolving)) : resolving);
      workers.runAll(
          tables.stream().flatMap(table -> table.copying().stream()).collect(Collectors.toList()));
      run.cancellation.startPublishing();
      return publish(tables);
    } catch (SQLException e) {
      throw SqlErrors.of("Cannot read from " + plans.get(0).login(), e);
    } catch (IOException e) {
      throw LadleException.of("Cannot write " + plans.get(0).destination(), e);
    } finally {
      tables.forEach(TableImport::close);
    }
  }

  private static List<Report> publish(List<TableImport> tables) {
    List<Report> reports = new ArrayList<>();
    for (TableImport table : tables) {
      try {
        reports.add(table.publish());
      } catch (LadleException e) {
        if (reports.isEmpty()) {
          throw e;
        }
        throw new LadleException(
            LadleException.Kind.PARTLY_DONE,
            String.format(
                "The first %d of %d tables, by name, are published, and the others are not. %s",
                reports.size(), tables.size(), e.getMessage()),
            null,
            e);
      }
    }
    return reports;
  }
}
