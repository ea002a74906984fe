package io.ladle.engine.format.orc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.engine.fs.FileSystems;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.util.TimeZone;
import org.apache.hadoop.conf.Configuration;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.storage.common.type.HiveDecimal;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DateColumnVector;
import org.apache.orc.storage.ql.exec.vector.DecimalColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;

/** Writes files with ORC's defaults, as Hive and Spark do: the JVM's zone and Julian old dates. */
public record PlainOrc(TypeDescription schema, OrcFile.WriterOptions options) {
  public static PlainOrc of(String schema) {
    TypeDescription type = TypeDescription.fromString(schema);
    return new PlainOrc(type, OrcFile.writerOptions(new Configuration(false)).setSchema(type));
  }

  /** Each row is its values joined by {@code |}. */
  public Path write(Path file, String... rows) throws IOException {
    var path = new org.apache.hadoop.fs.Path(file.toUri());
    options.fileSystem(FileSystems.of(path, options.getConfiguration())).overwrite(true);
    VectorizedRowBatch batch = schema.createRowBatch(1);
    try (Writer writer = OrcFile.createWriter(path, options)) {
      for (String row : rows) {
        batch.reset();
        String[] values = row.split("\\|", -1);
        for (int i = 0; i < values.length; i++) {
          set(batch.cols[i], values[i]);
        }
        batch.size = 1;
        writer.addRowBatch(batch);
      }
    }
    return file;
  }

  private static void set(ColumnVector vector, String value) {
    if (value.equals("null")) {
      vector.noNulls = false;
      vector.isNull[0] = true;
    } else if (vector instanceof DateColumnVector dates) {
      SimpleDateFormat hybrid = new SimpleDateFormat("yyyy-MM-dd");
      hybrid.setTimeZone(TimeZone.getTimeZone("UTC"));
      dates.vector[0] = hybrid.parse(value, new ParsePosition(0)).getTime() / 86_400_000;
    } else if (vector instanceof LongColumnVector longs) {
      longs.vector[0] = Long.parseLong(value);
    } else if (vector instanceof DoubleColumnVector doubles) {
      doubles.vector[0] = Double.parseDouble(value);
    } else if (vector instanceof DecimalColumnVector decimals) {
      decimals.vector[0].set(HiveDecimal.create(value));
    } else if (vector instanceof TimestampColumnVector times) {
      times.set(0, Timestamp.valueOf(value));
    } else {
      ((BytesColumnVector) vector).setVal(0, value.getBytes(UTF_8));
    }
  }
}
