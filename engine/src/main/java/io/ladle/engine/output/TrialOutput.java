package io.ladle.engine.output;

import io.ladle.engine.Cancellation;
import io.ladle.engine.Progress;
import io.ladle.engine.Report;
import io.ladle.engine.batch.BatchWriter;
import io.ladle.engine.batch.Column;
import io.ladle.engine.plan.ImportPlan;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IOUtils;

/** Takes rows through every conversion and check on their way to a file, and keeps none. */
public final class TrialOutput implements Output {
  /** Starts the writer that a real import would. */
  public interface Writers {
    BatchWriter start(OutputStream file) throws IOException;
  }

  private final Writers writers;

  public TrialOutput(Writers writers) {
    this.writers = writers;
  }

  public static Output ofDirectory(
      ImportPlan plan, List<Column> source, Configuration configuration, Progress progress) {
    return new TrialOutput(new PlannedFiles(plan, source, configuration, progress)::start);
  }

  @Override
  public BatchWriter newWriter(int index) throws IOException {
    return writers.start(new IOUtils.NullOutputStream());
  }

  @Override
  public void prepare(long rows, Cancellation cancellation) {}

  @Override
  public Report publish(long rows) {
    return Report.of("", 0, 0, rows);
  }

  @Override
  public void close() {}
}
