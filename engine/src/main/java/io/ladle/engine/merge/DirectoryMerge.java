package io.ladle.engine.merge;

import io.ladle.engine.Cancellation;
import io.ladle.engine.LadleException;
import io.ladle.engine.Names;
import io.ladle.engine.Progress;
import io.ladle.engine.Remedy;
import io.ladle.engine.Report;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.format.FileFormat;
import io.ladle.engine.format.FormatSettings;
import io.ladle.engine.format.Formats;
import io.ladle.engine.fs.FileSystems;
import io.ladle.engine.fs.InputFile;
import io.ladle.engine.fs.PublishedFile;
import io.ladle.engine.fs.StagedDirectory;
import io.ladle.engine.plan.FileType;
import io.ladle.engine.plan.MergePlan;
import io.ladle.engine.plan.TextFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Merges two directories into a third, with no database. */
public final class DirectoryMerge {
  private final MergePlan plan;
  private final Configuration configuration;
  private final Progress progress;
  private final Cancellation cancellation;

  public DirectoryMerge(
      MergePlan plan, Configuration configuration, Progress progress, Cancellation cancellation) {
    this.plan = plan;
    this.configuration = configuration;
    this.progress = progress;
    this.cancellation = cancellation;
  }

  public Report run() {
    try {
      Path target = FileSystems.qualified(plan.target(), configuration);
      List<Part> newer = list(plan.newer(), target);
      List<Part> older = list(plan.older(), target);
      try (StagedDirectory staged =
          new StagedDirectory(
              FileSystems.of(target, configuration),
              target,
              plan.ifExists(),
              Optional.empty(),
              Collections.emptyList(),
              progress)) {
        staged.folder(StagedDirectory.TOP);
        long rows = newer.isEmpty() && older.isEmpty() ? 0 : stage(newer, older, staged);
        cancellation.startPublishing();
        List<PublishedFile> files = staged.publish(new StagedDirectory.Steps() {}, coming -> {});
        progress.addRows(rows);
        return PublishedFile.report(target, files, rows);
      }
    } catch (IOException e) {
      throw LadleException.of("Cannot merge into " + plan.target(), e);
    }
  }

  private List<Part> list(String typed, Path target) throws IOException {
    Path input = FileSystems.qualified(typed, configuration);
    List<InputFile> files = InputFile.under(input, "merge", configuration);
    if (isWithin(target, input)
        || isWithin(input, target)
        || files.stream().anyMatch(file -> isWithin(file.path(), target))) {
      throw LadleException.usage(
          "A merge leaves its input "
              + input
              + " as it is, so the result cannot go to "
              + target
              + ".");
    }
    return files.stream()
        .map(file -> new Part(file, StagedDirectory.TOP))
        .collect(Collectors.toList());
  }

  private static boolean isWithin(@Nullable Path path, Path folder) {
    return path != null && (path.equals(folder) || isWithin(path.getParent(), folder));
  }

  private long stage(List<Part> newer, List<Part> older, StagedDirectory staged)
      throws IOException {
    List<InputFile> files =
        Stream.concat(newer.stream(), older.stream()).map(Part::file).collect(Collectors.toList());
    StoredRows rows = rowsOf(files);
    for (InputFile file : files) {
      if (rows.isOutdated(file) && !rows.format().isTyped()) {
        throw LadleException.usage(
            file
                + " holds records of a class that Sqoop generated, which cannot be read without their table. Import with a merge key instead.");
      }
    }
    List<String> names = Column.names(rows.columns());
    String name = plan.checkColumn().orElse(null);
    if (name != null && Names.indexOf(name, names) < 0) {
      throw LadleException.usage(
          "The check column "
              + name
              + " is not one of the columns."
              + Names.suggestion(name, names));
    }
    Merge merge =
        new Merge(
            rows, new MergeKey(rows, plan.key(), plan.checkColumn()), newer, older, cancellation);
    merge.stage(staged, part -> true, false);
    progress.note(merge.summary());
    return merge.rows();
  }

  private StoredRows rowsOf(List<InputFile> files) throws IOException {
    FileType type = Formats.typeOf(files.get(0));
    // Text is copied as it stands, so what a string's field means need not be known.
    TextFormat text =
        plan.text().toBuilder().nullString(plan.text().nullString().orElse("null")).build();
    FileFormat format =
        Formats.of(
            type, FormatSettings.of("QueryResult", text, plan.compression(), 1, configuration));
    List<Column> schema = Collections.emptyList();
    for (int i = 0;
        i < files.size() && schema.isEmpty() && Formats.typeOf(files.get(i)) == type;
        i++) {
      schema = format.schemaOf(files.get(i));
    }
    List<String> names = schema.isEmpty() ? plan.columns() : Column.names(schema);
    if (names.isEmpty()) {
      throw LadleException.usage(files.get(0) + " does not name its fields.", Remedy.NAME_COLUMNS);
    }
    int check = plan.checkColumn().map(name -> Names.indexOf(name, names)).orElse(-1);
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      // As a time, a field has the other columns' NULL, and the last zeros of its fraction go.
      columns.add(
          format.isTyped() && !schema.isEmpty()
              ? writable(schema.get(i), type, format)
              : Column.of(names.get(i), i == check ? DataType.TIMESTAMP : DataType.TEXT));
    }
    return new PlainRows(type, format.modelledOn(files.get(0)), columns, columns);
  }

  private static Column writable(Column stored, FileType type, FileFormat format) {
    Column column = stored.type().hasTimeOfDay() ? stored.as(stored.type(), 0, 6) : stored;
    if (!format.holds(column)) {
      throw LadleException.usage(
          String.format(
              "Ladle cannot write the column %s, a %s, as it is in these %s files.",
              column.name(), column.type(), type));
    }
    // ORC's timestamps have nanoseconds.
    return type == FileType.ORC ? stored : column;
  }
}
