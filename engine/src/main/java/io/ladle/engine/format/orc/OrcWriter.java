package io.ladle.engine.format.orc;

import io.ladle.engine.batch.BatchWriter;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.Losses;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.impl.MemoryManagerImpl;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.WriterImpl;
import org.apache.orc.impl.writer.WriterEncryptionVariant;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;

/** Writes batches to one ORC file. */
final class OrcWriter implements BatchWriter {
  private static final long LARGEST_STRIPE = 64L << 20;

  /**
   * Text gets a dictionary if at most this share of its first 10,000 values is distinct. Each cell
   * is looked up in a tree, so a large one costs more time than all the rest.
   */
  private static final double DICTIONARY_SHARE = 0.1;

  /** A dictionary starts at over 100 kB. Too many would fill a stripe before any rows do. */
  private static final long STRIPE_BYTES_PER_DICTIONARY = 512 * 1024;

  private final Writer writer;
  private final VectorizedRowBatch vectors;
  private final VectorFiller[] fillers;

  OrcWriter(
      OutputStream file, List<Column> columns, Losses losses, CompressionKind codec, long memory)
      throws IOException {
    TypeDescription schema = OrcTypes.schemaOf(columns);
    vectors = schema.createRowBatchV2();
    fillers = new VectorFiller[columns.size()];
    for (int i = 0; i < fillers.length; i++) {
      fillers[i] = new VectorFiller(columns.get(i), i, vectors.cols[i], losses);
    }
    // While a stripe is written out, its dictionaries and their encoded form are both in the heap.
    OrcFile.WriterOptions options = options(schema, codec, Math.min(LARGEST_STRIPE, memory / 2));
    options.physicalWriter(
        new PhysicalFsWriter(
            new FSDataOutputStream(file, null), options, new WriterEncryptionVariant[0]));
    writer = new WriterImpl(null, new Path("stream"), options);
  }

  private static OrcFile.WriterOptions options(
      TypeDescription schema, CompressionKind codec, long stripeBytes) {
    // Not the run's configuration: a cluster's settings for Hive must not change these files.
    Configuration tuning = new Configuration(false);
    // After every batch, since a few rows may be all that the heap holds.
    OrcConf.ROWS_BETWEEN_CHECKS.setLong(tuning, 1);
    long texts =
        schema.getChildren().stream().filter(TypeDescription.createString()::equals).count();
    OrcConf.DICTIONARY_KEY_SIZE_THRESHOLD.setDouble(
        tuning, texts * STRIPE_BYTES_PER_DICTIONARY <= stripeBytes ? DICTIONARY_SHARE : 0);
    return OrcFile.writerOptions(tuning)
        .setSchema(schema)
        .compress(codec)
        .stripeSize(stripeBytes)
        .memory(new MemoryManagerImpl(stripeBytes))
        .blockPadding(false)
        .useUTCTimestamp(true)
        .setProlepticGregorian(true);
  }

  @Override
  public void write(ColumnBatch batch) throws IOException {
    for (int first = 0; first < batch.rows(); first += vectors.size) {
      vectors.size = Math.min(vectors.getMaxSize(), batch.rows() - first);
      for (VectorFiller filler : fillers) {
        filler.fill(batch, first, vectors.size);
      }
      addVectors();
    }
  }

  private void addVectors() throws IOException {
    try {
      writer.addRowBatch(vectors);
    } catch (IOException e) {
      // ORC wraps even a full heap, which has a message of its own.
      if (e.getCause() instanceof Error) {
        throw (Error) e.getCause();
      }
      throw e;
    }
  }

  @Override
  public void close() throws IOException {
    writer.close();
  }
}
