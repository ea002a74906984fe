package io.ladle.cli;

import io.ladle.engine.LadleException;
import io.ladle.engine.Names;
import io.ladle.engine.plan.ExportPlan;
import io.ladle.engine.plan.ImportPlan;
import io.ladle.engine.plan.ImportPlan.IfExists;
import io.ladle.engine.plan.Login;
import io.ladle.engine.plan.MergePlan;
import io.ladle.engine.plan.OnLoss;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;

/** Turns a transfer's options into its plan, and refuses those that contradict each other. */
final class Plans {
  private static final int MOST_CONNECTIONS = 1000;

  private final Arguments arguments;
  private final Configuration configuration;
  private final HiveOptions hive;
  private final Optional<Login> hiveLogin;
  private final Consumer<String> warnings;

  Plans(
      Arguments arguments,
      Configuration configuration,
      Optional<Login> hiveLogin,
      Consumer<String> warnings) {
    this.hiveLogin = hiveLogin;
    hive = new HiveOptions(arguments);
    hive.warnOfIdleOptions(warnings);
    this.arguments = arguments;
    this.configuration = configuration;
    this.warnings = warnings;
  }

  ImportPlan importPlan(Login login) {
    arguments.allowOneOf(Option.TABLE, Option.QUERY);
    arguments.allowOneOf(Option.TARGET_DIR, Option.WAREHOUSE_DIR);
    ImportPlan.Builder plan = anyImport(login).columns(arguments.list(Option.COLUMNS));
    if (arguments.has(Option.QUERY)) {
      plan.query(query())
          .target(
              hive.areOn()
                  ? arguments.value(Option.TARGET_DIR).orElse(inWarehouse("QueryResult"))
                  : arguments.required(Option.TARGET_DIR));
    } else {
      String table =
          arguments
              .value(Option.TABLE)
              .orElseThrow(
                  () ->
                      LadleException.usage(
                          "The "
                              + arguments.tool().word()
                              + " tool needs --table"
                              + (arguments.tool() == Tool.IMPORT ? " or --query." : ".")));
      plan.table(table).target(arguments.value(Option.TARGET_DIR).orElse(inWarehouse(table)));
    }
    if (arguments.has(Option.WHERE)
        && arguments.has(Option.QUERY)
        && arguments.has(Option.SQOOP_COMPATIBLE)) {
      warnings.accept(
          "As in Sqoop, " + Option.WHERE + " has no effect beside " + Option.QUERY + ".");
    } else {
      arguments.value(Option.WHERE).filter(StringUtils::isNotBlank).ifPresent(plan::where);
    }
    arguments.value(Option.SPLIT_BY).ifPresent(plan::splitBy);
    arguments.value(Option.BOUNDARY_QUERY).ifPresent(plan::boundaryQuery);
    new IncrementalOptions(arguments, configuration, hive).applyTo(plan, warnings);
    return intoHive(plan, arguments.value(Option.TABLE));
  }

  private ImportPlan intoHive(ImportPlan.Builder plan, Optional<String> table) {
    return (hive.areOn() ? plan.hive(hive.plan(table)) : plan).build();
  }

  /** Returns a plan for each of the database's tables that is not excluded. */
  List<ImportPlan> importPlans(Login login, Supplier<List<String>> listTables) {
    ImportPlan.Builder plan = anyImport(login);
    List<String> all = listTables.get();
    Set<String> tables = new TreeSet<>(all);
    for (String excluded : arguments.list(Option.EXCLUDE_TABLES)) {
      int found = Names.indexOf(excluded, all);
      if (found < 0) {
        warnings.accept(
            "There is no table " + excluded + " to exclude." + Names.suggestion(excluded, all));
      } else {
        tables.remove(all.get(found));
      }
    }
    for (String table : tables) {
      if (table.contains("/") || table.matches("\\.\\.?")) {
        throw LadleException.usage(
            "The table "
                + table
                + " cannot name a directory. Put it in --exclude-tables, and import it with --target-dir.");
      }
    }
    return tables.stream()
        .map(table -> intoHive(plan.table(table).target(inWarehouse(table)), Optional.of(table)))
        .collect(Collectors.toList());
  }

  private String inWarehouse(String table) {
    return arguments.value(Option.WAREHOUSE_DIR).orElse(".") + "/" + table;
  }

  private ImportPlan.Builder anyImport(Login login) {
    arguments.allowOneOf(Option.APPEND, Option.DELETE_TARGET_DIR);
    ImportPlan.Builder plan =
        ImportPlan.builder(login)
            .hiveLogin(hiveLogin)
            .runId(runId())
            .sharesSnapshot(sharesSnapshot())
            .validates(ValidationOptions.areOn(arguments, warnings))
            .fileType(FileOptions.type(arguments))
            .text(new TextOptions(arguments, warnings).resolve())
            .types(TypeOptions.resolve(arguments, configuration))
            .onLoss(onLoss());
    FileOptions.compression(arguments).ifPresent(plan::compression);
    FileOptions.warnOfIdleTextOptions(arguments, warnings);
    connections().ifPresent(plan::connections);
    rowsPerSecond().ifPresent(plan::rowsPerSecond);
    // Scripts give 0 or a negative size to make MySQL stream, which it does anyway.
    arguments
        .number(Option.FETCH_SIZE, Integer.MIN_VALUE, Integer.MAX_VALUE)
        .filter(size -> size > 0)
        .ifPresent(size -> plan.fetchSize(size.intValue()));
    if (arguments.has(Option.APPEND)) {
      plan.ifExists(IfExists.APPEND);
    } else if (arguments.has(Option.DELETE_TARGET_DIR)) {
      plan.ifExists(IfExists.REPLACE);
    }
    return plan;
  }

  ExportPlan exportPlan(Login login) {
    arguments.allowOneOf(Option.TABLE, Option.CALL);
    arguments.allowOneOf(Option.COLUMNS, Option.CALL);
    arguments.allowOneOf(Option.CALL, Option.UPDATE_KEY, Option.STAGING_TABLE);
    arguments.allowOneOf(Option.STAGING_TABLE, Option.COMMIT_EVERY);
    arguments.needs(Option.CLEAR_STAGING_TABLE, Option.STAGING_TABLE);
    ExportPlan.Builder plan =
        ExportPlan.builder(login)
            .hiveLogin(hiveLogin)
            .columns(arguments.list(Option.COLUMNS))
            .updateKey(arguments.list(Option.UPDATE_KEY))
            .insertsUnmatched(insertsUnmatched())
            .runId(runId())
            .validates(ValidationOptions.areOn(arguments, warnings))
            .clearsStagingTable(arguments.has(Option.CLEAR_STAGING_TABLE))
            .text(new TextOptions(arguments, warnings).resolve())
            .types(TypeOptions.resolve(arguments, configuration))
            .onLoss(onLoss());
    arguments.allowOneOf(Option.EXPORT_DIR, Option.HIVE_TABLE, Option.HCATALOG_TABLE);
    if (hive.areOn()) {
      plan.hive(hive.name(Optional.empty()));
    } else {
      plan.source(
          arguments
              .value(Option.EXPORT_DIR)
              .orElseThrow(
                  () ->
                      LadleException.usage("The export tool needs --export-dir or --hive-table.")));
    }
    if (arguments.has(Option.CALL)) {
      plan.procedure(arguments.required(Option.CALL));
    } else {
      plan.table(arguments.required(Option.TABLE));
    }
    arguments.value(Option.STAGING_TABLE).ifPresent(plan::stagingTable);
    arguments.number(Option.COMMIT_EVERY, 1, Long.MAX_VALUE).ifPresent(plan::commitInterval);
    arguments.number(Option.SKIP_RECORDS, 0, Long.MAX_VALUE).ifPresent(plan::skippedRecords);
    connections().ifPresent(plan::threads);
    rowsPerSecond().ifPresent(plan::rowsPerSecond);
    return plan.build();
  }

  MergePlan mergePlan() {
    return MergePlan.builder()
        .newer(arguments.required(Option.NEW_DATA))
        .older(arguments.required(Option.ONTO))
        .target(arguments.required(Option.TARGET_DIR))
        .ifExists(arguments.has(Option.DELETE_TARGET_DIR) ? IfExists.REPLACE : IfExists.FAIL)
        .key(IncrementalOptions.mergeKey(arguments))
        .checkColumn(arguments.value(Option.CHECK_COLUMN))
        .columns(arguments.list(Option.COLUMNS))
        .text(new TextOptions(arguments, warnings).resolve())
        .compression(FileOptions.compression(arguments))
        .build();
  }

  private boolean insertsUnmatched() {
    String mode = arguments.value(Option.UPDATE_MODE).orElse("updateonly");
    if (!mode.matches("(?i)updateonly|allowinsert")) {
      throw LadleException.usage(
          Option.UPDATE_MODE + " is either updateonly or allowinsert, and not " + mode + ".");
    }
    // Sqoop would insert every row, which whoever wrote the flag did not mean.
    arguments.needs(Option.UPDATE_MODE, Option.UPDATE_KEY);
    return mode.equalsIgnoreCase("allowinsert");
  }

  private String query() {
    String query = arguments.required(Option.QUERY);
    if (query.matches("(?is).*\\s(where|and)\\s*")) {
      throw LadleException.usage(
          "--query stops short: the shell may have taken $CONDITIONS for a variable. Put the query"
              + " in single quotes, or write \\$CONDITIONS.");
    }
    return query;
  }

  private Optional<String> runId() {
    return arguments.valueOrProperty(Option.RUN_ID, configuration).filter(id -> !id.isEmpty());
  }

  private boolean sharesSnapshot() {
    String rule = arguments.valueOrProperty(Option.SNAPSHOT, configuration).orElse("shared");
    if (!rule.matches("(?i)shared|none")) {
      throw LadleException.usage(
          Option.SNAPSHOT + " is either shared or none, and not " + rule + ".");
    }
    if (rule.equalsIgnoreCase("none")) {
      return false;
    }
    // No snapshot holds rows that are not yet committed.
    arguments.allowOneOf(Option.SNAPSHOT, Option.RELAXED_ISOLATION);
    return !arguments.has(Option.RELAXED_ISOLATION);
  }

  private Optional<Long> rowsPerSecond() {
    return arguments.number(Option.MAX_ROWS_PER_SECOND, 1, Long.MAX_VALUE);
  }

  private Optional<Integer> connections() {
    return arguments.number(Option.NUM_MAPPERS, 1, MOST_CONNECTIONS).map(Long::intValue);
  }

  private OnLoss onLoss() {
    String rule = arguments.valueOrProperty(Option.ON_LOSS, configuration).orElse("fail");
    OnLoss onLoss = EnumUtils.getEnumIgnoreCase(OnLoss.class, rule);
    if (onLoss == null) {
      throw LadleException.usage(
          Option.ON_LOSS + " is either fail or allow, and not " + rule + ".");
    }
    return onLoss;
  }

  /** Makes the tool's plan for the sake of its refusals. It needs no password and no database. */
  void check() {
    Login login = Login.builder(arguments.value(Option.CONNECT).orElse("")).build();
    switch (arguments.tool()) {
      case IMPORT:
      case CREATE_HIVE_TABLE:
        importPlan(login);
        break;
      case IMPORT_ALL_TABLES:
        importPlans(login, () -> arguments.list(Option.EXCLUDE_TABLES));
        break;
      case EXPORT:
        exportPlan(login);
        break;
      case MERGE:
        mergePlan();
        break;
      case EVAL:
        arguments.required(Option.QUERY);
        break;
      default:
        break;
    }
  }
}
