package io.ladle.engine.value;

import io.ladle.engine.LadleException;
import io.ladle.engine.Remedy;
import io.ladle.engine.batch.CellReading;
import io.ladle.engine.batch.CellWriting;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.batch.Losses;
import io.ladle.engine.plan.OnLoss;
import io.ladle.engine.plan.TypeRules;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes a batch from its reader's types to its writer's, in place. It serves one thread. */
public final class Conversion {
  private final @Nullable CellParser[] steps;

  private Conversion(@Nullable CellParser[] steps) {
    this.steps = steps;
  }

  /** From a database's columns to the ones that {@link FileColumns} chose for a file. */
  public static Conversion toFile(
      List<Column> from, List<Column> to, boolean typed, TypeRules rules, Losses losses) {
    @Nullable CellParser[] steps = new CellParser[from.size()];
    for (int i = 0; i < steps.length; i++) {
      Column source = from.get(i);
      Column target = to.get(i);
      List<CellParser> chain = new ArrayList<>();
      if (source.type().isTemporal() && target.type() == DataType.INTEGER) {
        chain.add(new StoredValueCheck(source, losses));
        chain.add(
            new EpochTimes(rules.zone().orElse(ZoneOffset.UTC), losses).toMillis(source.type()));
      } else if (source.type().isExactNumber()
          && source.scale() == 0
          && target.type() == DataType.BOOLEAN) {
        chain.add((batch, row, column) -> toFlag(batch, row, column, losses));
      } else if (source.type() != target.type() || target.precision() < source.precision()) {
        chain.add(between(source, target, losses));
        if (target.type() == DataType.INTEGER) {
          chain.add(new StoredValueCheck(target, losses));
        }
      }
      if (typed && (target.type() == DataType.DECIMAL || target.type().isTemporal())) {
        chain.add(new StoredValueCheck(target, losses));
      }
      if (target.type() == DataType.TEXT) {
        rules
            .lineBreakReplacement()
            .ifPresent(text -> chain.add(new LineBreakReplacer(text, losses)));
      }
      steps[i] = chain.stream().reduce(CellParser::then).orElse(null);
    }
    return new Conversion(steps);
  }

  /**
   * From a database's columns to those that a Hive table declares. Hive would read what does not
   * fit as NULL, or cut it. A text column's precision is its length, if it has one.
   */
  public static Conversion toDeclared(
      List<Column> from, List<Column> to, TypeRules rules, Losses losses) {
    List<Column> parsed = new ArrayList<>();
    for (int i = 0; i < from.size(); i++) {
      Column source = from.get(i);
      Column target = to.get(i);
      boolean fewerDigits =
          source.type() == target.type()
              && target.scale() < source.scale()
              && (target.type() == DataType.DECIMAL || target.type().hasTimeOfDay());
      // As text, it is parsed, and loses the zeros that the target has no room for.
      parsed.add(fewerDigits ? source.as(DataType.TEXT) : source);
    }
    Conversion conversion = toFile(parsed, to, true, rules, losses);
    for (int i = 0; i < from.size(); i++) {
      conversion.steps[i] =
          Stream.of(
                  DeclaredValueChecks.before(from.get(i), to.get(i), losses),
                  conversion.steps[i],
                  DeclaredValueChecks.after(from.get(i), to.get(i), losses))
              .filter(Objects::nonNull)
              .reduce(CellParser::then)
              .orElse(null);
    }
    return conversion;
  }

  /**
   * From a file's cells to a table's columns, refusing what the database would change without a
   * word. {@code stored} is empty for a file with no types.
   */
  public static Conversion toTable(
      List<Column> stored, List<Column> to, TypeRules rules, Losses losses) {
    CellParser[] steps = new CellParser[to.size()];
    for (int i = 0; i < steps.length; i++) {
      Column target = to.get(i);
      Column source = stored.isEmpty() ? target.as(DataType.TEXT) : stored.get(i);
      steps[i] = between(source, target, losses);
      if (target.type().isTemporal()
          && source.type() == DataType.INTEGER
          && source.precision() == Long.SIZE) {
        ZoneId zone =
            rules
                .zone()
                .orElseThrow(
                    () ->
                        LadleException.usage(
                            "The files hold numbers for the date or time column "
                                + target.name()
                                + ".",
                            Remedy.DECLARE_ZONE));
        steps[i] = new EpochTimes(zone, losses).fromMillis(target.type()).then(steps[i]);
      } else if (source.type() == DataType.INSTANT && rules.zone().isPresent()) {
        steps[i] = new EpochTimes(rules.zone().get(), losses).fromUtc().then(steps[i]);
      }
    }
    return new Conversion(steps);
  }

  /** Makes only the changes that the user asked for, on the way to these columns. */
  public static Conversion askedFor(List<Column> stored, TypeRules rules) {
    List<Column> columns =
        stored.stream().map(column -> column.as(column.type())).collect(Collectors.toList());
    return toFile(columns, columns, false, rules, Losses.uncounted(OnLoss.ALLOW, columns));
  }

  /** Takes back what {@link #toFile} or {@link #toDeclared} did, as far as an export could. */
  public static Conversion toSource(List<Column> stored, List<Column> source, TypeRules rules) {
    Conversion conversion =
        toTable(
            stored,
            source,
            TypeRules.builder().zone(rules.zone().orElse(ZoneOffset.UTC)).build(),
            Losses.uncounted(OnLoss.ALLOW, source));
    for (int i = 0; i < stored.size(); i++) {
      if (stored.get(i).type() == source.get(i).type()) {
        conversion.steps[i] = null;
      }
    }
    return conversion;
  }

  private static CellParser between(Column source, Column target, Losses losses) {
    if (target.type() == DataType.BINARY && !source.type().mayBeEmpty()) {
      throw LadleException.usage(
          "Column " + target.name() + " cannot be made binary from " + source.type() + ".");
    }
    if (target.type() == DataType.TEXT && source.type() == DataType.BOOLEAN) {
      return (batch, row, column) ->
          batch.setAscii(row, column, Boolean.toString(CellReading.toBoolean(batch, row, column)));
    }
    CellParser parser = ValueParser.of(target, losses);
    if (source.type() == DataType.FLOAT && target.type() != DataType.FLOAT) {
      // The digits that people know the value by: 0.1, not 0.10000000149011612.
      CellWriting cells = new CellWriting();
      CellParser shorten =
          (batch, row, column) ->
              cells.setFloat(batch, row, column, (float) CellReading.toDouble(batch, row, column));
      return shorten.then(parser);
    }
    return parser;
  }

  private static void toFlag(ColumnBatch batch, int row, int column, Losses losses) {
    byte first = batch.bytes().array()[batch.start(row, column)];
    if (batch.length(row, column) > 1 || first > '1') {
      losses.incur(row, column, "is neither 0 nor 1, and would become true", Remedy.KEEP_AS_NUMBER);
      batch.setAscii(row, column, "1");
    }
  }

  /** Throws {@link BadValueException} for a cell that cannot be converted. */
  public void apply(ColumnBatch batch) {
    for (int column = 0; column < steps.length; column++) {
      CellParser step = steps[column];
      for (int row = 0; step != null && row < batch.rows(); row++) {
        if (!batch.isNull(row, column)) {
          step.parse(batch, row, column);
        }
      }
    }
  }
}
