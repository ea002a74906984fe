package io.ladle.cli;

import io.ladle.engine.LadleException;
import io.ladle.engine.plan.ExportPlan;
import io.ladle.engine.plan.ImportPlan;
import io.ladle.engine.plan.ImportPlan.IfExists;
import io.ladle.engine.plan.Login;
import io.ladle.engine.plan.OnLoss;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.hadoop.conf.Configuration;

/** Turns a transfer's options into its plan, and refuses those that contradict each other. */
final class Plans {
  private static final int MOST_CONNECTIONS = 1000;
  private static final String ON_LOSS_PROPERTY = "ladle.on-loss";

  private final Arguments arguments;
  private final Configuration configuration;
  private final Consumer<String> warnings;

  Plans(Arguments arguments, Configuration configuration, Consumer<String> warnings) {
    this.arguments = arguments;
    this.configuration = configuration;
    this.warnings = warnings;
  }

  ImportPlan importPlan(Login login) {
    arguments.allowOneOf(Option.TABLE, Option.QUERY);
    arguments.allowOneOf(Option.TARGET_DIR, Option.WAREHOUSE_DIR);
    arguments.allowOneOf(Option.APPEND, Option.DELETE_TARGET_DIR);
    ImportPlan.Builder plan =
        ImportPlan.builder(login)
            .columns(columns())
            .text(new TextOptions(arguments, warnings).resolve())
            .onLoss(onLoss());
    if (arguments.has(Option.QUERY)) {
      plan.query(query()).target(arguments.required(Option.TARGET_DIR));
    } else {
      String table =
          arguments
              .value(Option.TABLE)
              .orElseThrow(() -> LadleException.usage("The import tool needs --table or --query."));
      String parent = arguments.value(Option.WAREHOUSE_DIR).orElse(".");
      plan.table(table).target(arguments.value(Option.TARGET_DIR).orElse(parent + "/" + table));
    }
    arguments.value(Option.WHERE).filter(StringUtils::isNotBlank).ifPresent(plan::where);
    arguments.value(Option.SPLIT_BY).ifPresent(plan::splitBy);
    connections().ifPresent(plan::connections);
    if (arguments.has(Option.APPEND)) {
      plan.ifExists(IfExists.APPEND);
    } else if (arguments.has(Option.DELETE_TARGET_DIR)) {
      plan.ifExists(IfExists.REPLACE);
    }
    if (arguments.has(Option.COMPRESS) || arguments.has(Option.COMPRESSION_CODEC)) {
      plan.compression(arguments.value(Option.COMPRESSION_CODEC).orElse("gzip"));
    }
    return plan.build();
  }

  ExportPlan exportPlan(Login login) {
    // One transaction takes one connection, which is within any valid limit.
    connections();
    return ExportPlan.builder(login)
        .table(arguments.required(Option.TABLE))
        .source(arguments.required(Option.EXPORT_DIR))
        .columns(columns())
        .text(new TextOptions(arguments, warnings).resolve())
        .onLoss(onLoss())
        .build();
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

  private List<String> columns() {
    return Arrays.stream(StringUtils.split(arguments.value(Option.COLUMNS).orElse(""), ','))
        .map(String::trim)
        .collect(Collectors.toList());
  }

  private Optional<Integer> connections() {
    Optional<Integer> count =
        arguments.value(Option.NUM_MAPPERS).map(text -> NumberUtils.toInt(text.trim()));
    if (count.isPresent() && (count.get() < 1 || count.get() > MOST_CONNECTIONS)) {
      throw LadleException.usage(
          Option.NUM_MAPPERS + " is a number from 1 to " + MOST_CONNECTIONS + ".");
    }
    return count;
  }

  private OnLoss onLoss() {
    String rule =
        arguments
            .value(Option.ON_LOSS)
            .orElseGet(() -> configuration.getTrimmed(ON_LOSS_PROPERTY, "fail"));
    OnLoss onLoss = EnumUtils.getEnumIgnoreCase(OnLoss.class, rule);
    if (onLoss == null) {
      throw LadleException.usage(
          Option.ON_LOSS + " is either fail or allow, and not " + rule + ".");
    }
    return onLoss;
  }
}
