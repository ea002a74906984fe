package io.ladle.cli;

import io.ladle.engine.LadleException;
import io.ladle.engine.Names;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.lang3.StringUtils;

/**
 * The jobs as a command sees them: those saved here, and those still in the metastore of Sqoop's
 * that it names. A metastore's job whose name is taken here is saved as {@code NAME@ADDRESS}.
 */
final class JobCatalog {
  private final SavedJobs saved;
  private final Metastore metastore;

  JobCatalog(SavedJobs saved, Metastore metastore) {
    this.saved = saved;
    this.metastore = metastore;
  }

  /** Does not need a metastore that was named, which may be long gone. */
  Optional<SavedJob> saved(String name) throws IOException {
    Optional<SavedJob> plain = saved.named(name);
    if (plain.filter(this::belongs).isPresent()) {
      return plain;
    }
    Optional<SavedJob> qualified = saved.named(qualified(name));
    if (qualified.isPresent() || metastore.isNamed() || !plain.isPresent()) {
      return qualified;
    }
    if (inMetastore(name).isPresent()) {
      throw LadleException.usage(
          String.format(
              "Both %s and %s have a job %s. Say which with %s.",
              plain.get().metastore().orElse(""), metastore.address(), name, Option.META_CONNECT));
    }
    return plain;
  }

  private boolean belongs(SavedJob job) {
    return job.metastore().map(metastore.address()::equals).orElse(!metastore.isNamed());
  }

  private String qualified(String name) {
    return name + "@" + metastore.address();
  }

  /** Returns Sqoop's job, unless it was deleted here. */
  Optional<SqoopJob> inMetastore(String name) throws IOException {
    return saved.isDeleted(metastore.address(), name)
        ? Optional.empty()
        : Optional.ofNullable(metastore.jobs().get(name));
  }

  Set<String> names() throws IOException {
    Set<String> names = new TreeSet<>();
    for (SavedJob job : saved.all()) {
      if (belongs(job)) {
        names.add(StringUtils.removeEnd(job.name(), qualified("")));
      } else if (!metastore.isNamed()) {
        names.add(job.name());
      }
    }
    for (String name : metastore.jobs().keySet()) {
      inMetastore(name).ifPresent(job -> names.add(name));
    }
    return names;
  }

  void create(SavedJob job) throws IOException {
    if (saved(job.name()).isPresent() || inMetastore(job.name()).isPresent()) {
      throw SavedJobs.exists(job.name());
    }
    saved.add(metastore.isNamed() ? placed(job) : job, false);
  }

  SavedJob takeOver(SavedJob translated) throws IOException {
    for (SavedJob other : saved.all()) {
      boolean namesake =
          other.name().equals(translated.name())
              || other.name().startsWith(translated.name() + "@");
      if (namesake && other.flags().equals(translated.flags())) {
        // Most likely one metastore under two addresses, and its value is out of date.
        throw LadleException.usage(
            String.format(
                "The job %s is already saved with the same flags, and a second copy would repeat its rows. Run that one.",
                other.name()));
      }
    }
    SavedJob job = placed(translated);
    saved.add(job, true);
    return job;
  }

  private SavedJob placed(SavedJob job) throws IOException {
    String name = job.name();
    boolean taken = saved.named(name).isPresent() || saved.hasWatermark(name);
    return job.inMetastore(metastore.address(), taken ? qualified(name) : name);
  }

  void delete(String name) throws IOException {
    Optional<SavedJob> job = saved(name);
    if (job.isPresent()) {
      saved.delete(job.get());
    } else if (inMetastore(name).isPresent()) {
      saved.markDeleted(metastore.address(), name);
    } else {
      throw missing(name);
    }
  }

  LadleException missing(String name) throws IOException {
    if (saved.isDeleted(metastore.address(), name)) {
      return LadleException.usage(
          "The job " + name + " of " + metastore.address() + " was deleted.");
    }
    return LadleException.usage(
        String.format(
            "There is no job %s in %s or in Sqoop's metastore %s.%s",
            name, saved.directory(), metastore.address(), Names.suggestion(name, names())));
  }
}
