package io.ladle.cli;

import io.ladle.engine.Digest;
import io.ladle.engine.LadleException;
import io.ladle.engine.Remedy;
import io.ladle.engine.fs.Document;
import io.ladle.engine.state.StateFile;
import io.ladle.engine.state.StateStore;
import io.ladle.engine.state.StateStore.Shelf;
import io.ladle.engine.state.Watermarks;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** The saved jobs in the state directory, each with its watermark. */
final class SavedJobs {
  private static final String DELETED = "deleted";

  private final StateStore store;
  private final Watermarks watermarks;

  SavedJobs(StateStore store) {
    this.store = store;
    watermarks = new Watermarks(store);
  }

  static LadleException stateFailure(IOException cause) {
    return new LadleException(
        LadleException.Kind.RETRYABLE,
        "Cannot use the state directory: " + LadleException.firstLine(cause),
        Remedy.CHECK_STATE_DIRECTORY,
        cause);
  }

  String directory() throws IOException {
    return store.root().toString();
  }

  Optional<SavedJob> named(String name) throws IOException {
    return SavedJob.in(store.read(Shelf.JOBS, Digest.of(name)));
  }

  List<SavedJob> all() throws IOException {
    List<SavedJob> jobs = new ArrayList<>();
    store.list(Shelf.JOBS).values().forEach(content -> SavedJob.in(content).ifPresent(jobs::add));
    return jobs;
  }

  /** {@code hasBase} says that Sqoop has loaded the rows before the job's first value. */
  void add(SavedJob job, boolean hasBase) throws IOException {
    String name = job.name();
    try (StateFile file = lock(name)) {
      if (SavedJob.in(file.read()).isPresent()) {
        throw exists(name);
      }
      if (job.isIncremental() && hasWatermark(name)) {
        throw LadleException.usage(
            "A watermark is already called "
                + name
                + ", and the job would reset it. Choose another name.");
      }
      // In this order a crash leaves a job with no watermark, which refuses to run.
      file.write(job.content());
      if (job.isIncremental()) {
        watermarks.start(name, job.firstValue(), hasBase);
      }
    }
  }

  static LadleException exists(String name) {
    return LadleException.usage(
        "The job " + name + " already exists. To replace it, " + Option.DELETE + " it first.");
  }

  void delete(SavedJob job) throws IOException {
    try (StateFile file = lock(job.name())) {
      // First, since it fails while the job runs.
      if (job.isIncremental()) {
        watermarks.delete(job.name());
      }
      Optional<String> metastore = job.metastore();
      if (metastore.isPresent()) {
        markDeleted(metastore.get(), StringUtils.removeEnd(job.name(), "@" + metastore.get()));
      }
      file.delete();
    }
  }

  /** Sqoop's metastore is never changed, so this is what keeps its job from coming back. */
  void markDeleted(String metastore, String name) throws IOException {
    try (StateFile file = store.lock(Shelf.JOBS, Digest.of(name, metastore), "the job " + name)) {
      file.write(
          new Document()
              .set(StateStore.NAME, name)
              .set(SavedJob.METASTORE, metastore)
              .set(DELETED, true));
    }
  }

  boolean isDeleted(String metastore, String name) throws IOException {
    return store.read(Shelf.JOBS, Digest.of(name, metastore)).get(DELETED).isPresent();
  }

  boolean hasWatermark(String name) throws IOException {
    return !store.read(Shelf.WATERMARKS, Digest.of(name)).values().isEmpty();
  }

  Optional<String> lastValue(SavedJob job) throws IOException {
    return job.isIncremental() ? watermarks.valueOf(job.name()) : Optional.empty();
  }

  private StateFile lock(String name) throws IOException {
    return store.lock(Shelf.JOBS, Digest.of(name), "the job " + name);
  }
}
