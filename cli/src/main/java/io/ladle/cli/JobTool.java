package io.ladle.cli;

import io.ladle.engine.LadleException;
import io.ladle.engine.Remedy;
import io.ladle.engine.state.StateStore;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;

/**
 * Creates, lists, shows and deletes saved jobs, and gives the command line of one that is to run.
 */
final class JobTool {
  private static final Option[] OPERATIONS = {
    Option.CREATE, Option.EXEC, Option.LIST, Option.SHOW, Option.DELETE, Option.IMPORT_FROM
  };

  private final Arguments own;
  private final Configuration configuration;
  private final Surroundings surroundings;
  private final Consumer<String> warnings;
  private final Metastore metastore;
  private final SavedJobs saved;
  private final JobCatalog catalog;

  JobTool(
      Arguments own,
      Configuration configuration,
      Surroundings surroundings,
      Metastores metastores,
      Consumer<String> warnings) {
    own.allowOneOf(OPERATIONS);
    own.allowOneOf(Option.IMPORT_FROM, Option.META_CONNECT);
    this.own = own;
    this.configuration = configuration;
    this.surroundings = surroundings;
    this.warnings = warnings;
    metastore =
        metastores.at(
            own.value(own.has(Option.IMPORT_FROM) ? Option.IMPORT_FROM : Option.META_CONNECT));
    saved = new SavedJobs(new StateStore(configuration));
    catalog = new JobCatalog(saved, metastore);
  }

  /** {@code after} are the words that follow {@code --}. */
  Optional<Arguments> run(List<String> after) {
    try {
      if (own.has(Option.EXEC)) {
        return Optional.of(commandLineOf(own.required(Option.EXEC), after));
      }
      if (own.has(Option.CREATE)) {
        create(own.required(Option.CREATE), after);
      } else if (!after.isEmpty()) {
        throw LadleException.usage(
            "Only " + Option.CREATE + " and " + Option.EXEC + " take words after --.");
      } else if (own.has(Option.LIST)) {
        Set<String> names = catalog.names();
        surroundings.results().println("Available jobs:");
        names.forEach(name -> surroundings.results().println("  " + name));
      } else if (own.has(Option.SHOW)) {
        show(own.required(Option.SHOW));
      } else if (own.has(Option.DELETE)) {
        catalog.delete(own.required(Option.DELETE));
      } else if (own.has(Option.IMPORT_FROM)) {
        takeOverAll();
      } else {
        throw LadleException.usage(
            "The job tool needs one of " + StringUtils.join(OPERATIONS, ", ") + ".");
      }
      return Optional.empty();
    } catch (IOException e) {
      throw SavedJobs.stateFailure(e);
    }
  }

  private void create(String name, List<String> words) throws IOException {
    if (words.isEmpty() || words.get(0).startsWith("-")) {
      throw LadleException.usage(
          Option.CREATE
              + " needs a tool after --, as in: job --create NAME -- import --connect URL. Mind the space after --.");
    }
    if (name.matches("(?s).*\\p{Cntrl}.*")) {
      throw LadleException.usage(
          "A job's name cannot have a line break or another control character.");
    }
    Tool tool = Tool.named(words.get(0));
    if (!ArrayUtils.contains(Tool.withData(), tool)) {
      throw LadleException.usage("The " + tool.word() + " tool cannot be saved as a job.");
    }
    Arguments typed =
        ArgumentParser.parse(
            tool, words.subList(1, words.size()), own.has(Option.SQOOP_COMPATIBLE), warnings);
    // As in Sqoop, the generic options before --create are saved too.
    Arguments command =
        new Arguments(
            tool, typed.values(), both(own, typed), Collections.emptyList(), Optional.empty());
    SavedJob job = SavedJob.of(name, command, Collections.emptyMap(), warnings);
    check(job.overriddenBy(typed.values(), Collections.emptyList()), warnings);
    catalog.create(job);
    noteOfPassword(job);
  }

  private static List<GenericOption.Setting> both(Arguments first, Arguments second) {
    List<GenericOption.Setting> generic = new ArrayList<>(first.generic());
    generic.addAll(second.generic());
    return generic;
  }

  private void check(Arguments command, Consumer<String> idleFlags) {
    Configuration trial = new Configuration(configuration);
    command.applyGenericOptions(trial);
    if (command.tool() != Tool.MERGE) {
      new LoginOptions(command, trial, surroundings).check();
    }
    new Plans(command, trial, Optional.empty(), idleFlags).check();
  }

  private void noteOfPassword(SavedJob job) {
    if (job.needsPassword()) {
      warnings.accept(
          "The password of the job "
              + job.name()
              + " is not saved. Each run takes it from LADLE_PASSWORD, from a flag after -- or from the terminal.");
    }
  }

  private Arguments commandLineOf(String name, List<String> words) throws IOException {
    Optional<SavedJob> known = catalog.saved(name);
    SavedJob job =
        known.isPresent() ? known.get() : takeOver(sqoops(name), surroundings.messages());
    if (job.isIncremental() && !saved.hasWatermark(job.name())) {
      throw LadleException.usage(
          "The job "
              + job.name()
              + " has lost its watermark, which began "
              + job.firstValue().map(value -> "at " + value).orElse("with no value")
              + ".",
          Remedy.RESET_WATERMARK);
    }
    Arguments overrides = ArgumentParser.parse(job.tool(), words, false, warnings);
    List<GenericOption.Setting> generic = both(own, overrides);
    // A job's own -fs or -conf must not move the state directory away from its watermark.
    generic.add(GenericOption.PROPERTY.with(StateStore.DIRECTORY + "=" + saved.directory()));
    Map<Option, String> flags = new HashMap<>(overrides.values());
    // Such a node has no terminal and no environment, and must run as it is.
    if (surroundings.isSqoopNode()
        && job.needsPassword()
        && Collections.disjoint(LoginOptions.PASSWORD_WAYS, flags.keySet())) {
      catalog
          .inMetastore(name)
          .flatMap(SqoopJob::recordedPassword)
          .ifPresent(password -> flags.put(Option.PASSWORD, password));
    }
    return job.overriddenBy(flags, generic);
  }

  private SqoopJob sqoops(String name) throws IOException {
    Optional<SqoopJob> job = catalog.inMetastore(name);
    if (!job.isPresent()) {
      throw catalog.missing(name);
    }
    return job.get();
  }

  private SavedJob takeOver(SqoopJob sqoops, PrintStream log) throws IOException {
    SavedJob translated;
    try {
      translated = sqoops.translate(warnings);
      // Idle flags are warned of when the job runs.
      check(
          translated.overriddenBy(Collections.emptyMap(), Collections.emptyList()), warning -> {});
    } catch (LadleException e) {
      throw sqoops.refusal(e);
    }
    SavedJob job = catalog.takeOver(translated);
    log.println(
        "Took over the job "
            + job.name()
            + " from "
            + metastore.address()
            + job.firstValue().map(value -> ", at the last value " + value).orElse("")
            + ".");
    return job;
  }

  /** A job that cannot be taken over does not hold up the others. */
  private void takeOverAll() throws IOException {
    int taken = 0;
    List<String> refused = new ArrayList<>();
    for (SqoopJob sqoops : metastore.jobs().values()) {
      Optional<SavedJob> earlier = catalog.saved(sqoops.name());
      if (earlier.isPresent()) {
        noteOfEarlier(earlier.get(), sqoops);
      } else if (!catalog.inMetastore(sqoops.name()).isPresent()) {
        surroundings.results().println("The job " + sqoops.name() + " was deleted, and stays so.");
      } else {
        try {
          noteOfPassword(takeOver(sqoops, surroundings.results()));
          taken++;
        } catch (LadleException e) {
          warnings.accept(String.valueOf(e.getMessage()));
          refused.add(sqoops.name());
        }
      }
    }
    if (metastore.jobs().isEmpty()) {
      warnings.accept("The metastore " + metastore.address() + " has no jobs.");
    }
    if (!refused.isEmpty()) {
      throw new LadleException(
          taken > 0 ? LadleException.Kind.PARTLY_DONE : LadleException.Kind.USAGE,
          "These jobs were not taken over: " + String.join(", ", refused) + ".",
          null,
          null);
    }
  }

  private void noteOfEarlier(SavedJob job, SqoopJob sqoops) {
    surroundings
        .results()
        .println("The job " + job.name() + " is already here, and stays as it is.");
    if (job.isIncremental() && !sqoops.lastValue().equals(job.firstValue())) {
      warnings.accept(
          String.format(
              "Sqoop has run the job %s since, up to %s. If Ladle has not, give that value to ladle state reset, or its rows will come twice.",
              job.name(), sqoops.lastValue().orElse("no value")));
    }
  }

  /** Takes nothing over, so that Sqoop may go on running the job. */
  private void show(String name) throws IOException {
    Optional<SavedJob> known = catalog.saved(name);
    SavedJob job;
    if (known.isPresent()) {
      job = known.get();
    } else {
      SqoopJob sqoops = sqoops(name);
      try {
        job = sqoops.translate(warnings);
      } catch (LadleException e) {
        throw sqoops.refusal(e);
      }
    }
    Map<Option, String> flags = job.flags();
    (known.isPresent() ? saved.lastValue(job) : job.firstValue())
        .ifPresent(value -> flags.put(Option.LAST_VALUE, value));
    PrintStream out = surroundings.results();
    out.printf(
        "Job: %s%nTool: %s%nOptions:%n%s%n",
        job.name(), job.tool().word(), StringUtils.repeat('-', 28));
    flags.forEach((option, value) -> out.println(SqoopJob.asProperty(option, value)));
    out.println("db.require.password = " + job.needsPassword());
    job.driverProperties()
        .forEach((key, value) -> out.println(SqoopJob.DRIVER_PROPERTIES + key + " = " + value));
    job.generic()
        .forEach(setting -> out.println("-" + setting.option.word() + " " + setting.value));
  }
}
