package io.ladle.engine.format.orc;

import io.ladle.engine.LadleException;
import io.ladle.engine.Remedy;
import io.ladle.engine.format.OldDates;
import io.ladle.engine.format.UnreadableValue;
import io.ladle.engine.fs.InputFile;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.time.DateTimeException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.function.FailableSupplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.orc.BinaryColumnStatistics;
import org.apache.orc.ColumnStatistics;
import org.apache.orc.FileFormatException;
import org.apache.orc.InMemoryKeystore;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.StringColumnStatistics;
import org.apache.orc.StripeStatistics;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.SchemaEvolution;
import org.apache.orc.protobuf.InvalidProtocolBufferException;
import org.jspecify.annotations.Nullable;

/** An open ORC file: what its footer says, and the words for its failures. */
final class OrcInput implements Closeable {
  /** An insert-only transactional table has plain files, and only its folders give it away. */
  private static final Pattern TRANSACTION_FOLDER = Pattern.compile("(base|delta)_\\d{7}(_\\w+)?");

  private final InputFile file;
  private final Reader reader;
  private final boolean calendarIsGiven;

  OrcInput(InputFile file, Configuration configuration) throws IOException {
    this.file = file;
    OrcFile.ReaderOptions options =
        OrcFile.readerOptions(configuration)
            .filesystem(file.system())
            .maxLength(file.length())
            .setKeyProvider(new InMemoryKeystore())
            .useUTCTimestamp(true);
    reader = reading(() -> OrcFile.createReader(file.path(), options));
    calendarIsGiven = configuration.get(OrcConf.PROLEPTIC_GREGORIAN_DEFAULT.getAttribute()) != null;
    // Leaves the days as stored: ORC's own conversion loses the era, and moves Julian leap days.
    options.convertToProlepticGregorian(reader.writerUsedProlepticGregorian());
  }

  TypeDescription schema() {
    TypeDescription schema = reader.getSchema();
    if (SchemaEvolution.checkAcidSchema(schema)
        || TRANSACTION_FOLDER.matcher(file.path().getParent().getName()).matches()) {
      throw LadleException.usage(
          file
              + " belongs to a transactional (ACID) Hive table, whose files hold changes and not"
              + " its present rows. Copy the table to an external one in Hive, and export that.");
    }
    if (schema.getCategory() != TypeDescription.Category.STRUCT) {
      throw LadleException.usage(file + " holds values of the type " + schema + ", not rows.");
    }
    return schema;
  }

  /** Returns the columns' names as stored. The library's schema cuts each at its first backtick. */
  List<String> names() {
    return reader.getFileTail().getFooter().getTypes(0).getFieldNamesList();
  }

  /** Returns the place of a column that can be read. */
  int fieldNamed(String name) {
    int field = names().indexOf(name);
    if (field < 0) {
      throw LadleException.data(file + " has no column " + name + ".", Remedy.CHOOSE_COLUMNS);
    }
    TypeDescription type = schema().getChildren().get(field);
    if (!type.getCategory().isPrimitive()) {
      throw unexportable(name, "has the nested type " + type);
    }
    // With no key, ORC would give the masked values without a word.
    if (Arrays.stream(reader.getEncryptionVariants())
        .anyMatch(variant -> variant.getRoot().getId() == type.getId())) {
      throw unexportable(name, "is encrypted");
    }
    return field;
  }

  private LadleException unexportable(String column, String reason) {
    return LadleException.usage(
        String.format("Column %s of %s %s, and cannot be exported.", column, file, reason),
        Remedy.CHOOSE_COLUMNS);
  }

  long rows() {
    return reader.getNumberOfRows();
  }

  /** Java's writer has meant either calendar without saying so, and no other writer has. */
  OldDates oldDates() {
    OrcProto.Footer footer = reader.getFileTail().getFooter();
    if (!footer.hasCalendar()
        && footer.getWriter() != OrcFile.WriterImplementation.ORC_JAVA.getId()) {
      return new OldDates(OldDates.Calendar.GREGORIAN);
    }
    if (!footer.hasCalendar() && !calendarIsGiven) {
      return new OldDates(OldDates.Calendar.UNKNOWN);
    }
    return new OldDates(
        reader.writerUsedProlepticGregorian()
            ? OldDates.Calendar.GREGORIAN
            : OldDates.Calendar.JULIAN);
  }

  /** Returns a row's mean bytes of text and binary, in the stripe where that is largest. */
  long widestRows(boolean[] included) throws IOException {
    List<StripeStatistics> stripes = reading(reader::getStripeStatistics);
    long widest = 0;
    for (int i = 0; i < Math.min(stripes.size(), reader.getStripes().size()); i++) {
      ColumnStatistics[] columns = reading(stripes.get(i)::getColumnStatistics);
      long bytes = 0;
      for (int id = 0; id < Math.min(columns.length, included.length); id++) {
        bytes += included[id] ? bytesOf(columns[id]) : 0;
      }
      widest = Math.max(widest, bytes / Math.max(1, reader.getStripes().get(i).getNumberOfRows()));
    }
    return widest;
  }

  private static long bytesOf(ColumnStatistics column) {
    if (column instanceof StringColumnStatistics) {
      return ((StringColumnStatistics) column).getSum();
    }
    return column instanceof BinaryColumnStatistics
        ? ((BinaryColumnStatistics) column).getSum()
        : 0;
  }

  /** {@code included} is indexed by the ids of the schema's types. */
  RecordReader records(boolean[] included) throws IOException {
    // Not the reader's own options, with which a cluster's settings could skip corrupt rows.
    Reader.Options options =
        new Reader.Options()
            .include(included)
            .forcePositionalEvolution(true)
            .positionalEvolutionLevel(1);
    return reading(() -> reader.rows(options));
  }

  /** Runs a step of the library, and tells damage in the file from a failing file system. */
  <T> T reading(FailableSupplier<T, IOException> step) throws IOException {
    try {
      return step.get();
    } catch (IOException | RuntimeException e) {
      Throwable cause = ExceptionUtils.getRootCause(e);
      if (cause instanceof IOException
          && !(cause instanceof EOFException
              || cause instanceof FileFormatException
              || cause instanceof InvalidProtocolBufferException)) {
        throw (IOException) cause;
      }
      throw damaged("", e);
    }
  }

  LadleException unreadable(String column, long record, DateTimeException why) {
    return UnreadableValue.at(column, record, file.toString(), LadleException.firstLine(why));
  }

  LadleException damaged(String detail, @Nullable Throwable cause) {
    return new LadleException(
        LadleException.Kind.DATA,
        "The ORC file " + file + " is truncated or corrupt" + detail + ".",
        null,
        cause);
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
