package io.ladle.cli;

import io.ladle.engine.LadleException;
import io.ladle.engine.fs.Document;
import io.ladle.engine.state.StateStore;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** A command line that is kept under a name. It never holds a secret. */
final class SavedJob {
  /** The key of the address of Sqoop's metastore that the job belongs to. */
  static final String METASTORE = "metastore";

  private static final String TOOL = "tool";
  private static final String FLAG = "flag.";
  private static final String GENERIC = "generic";
  private static final String DRIVER = "driver.";
  private static final String NEEDS_PASSWORD = "needs-password";
  private static final String FIRST_VALUE = "first-value";

  private final Document content;

  private SavedJob(Document content) {
    this.content = content;
  }

  /** Returns nothing for a record that is empty, or that only marks a job as deleted. */
  static Optional<SavedJob> in(Document content) {
    return content.get(TOOL).map(tool -> new SavedJob(content));
  }

  /** Keeps all of a command line but its secrets. */
  static SavedJob of(
      String name,
      Arguments command,
      Map<String, String> driverProperties,
      Consumer<String> warnings) {
    if (command.has(Option.RUN_ID)) {
      throw LadleException.usage(
          "A saved "
              + Option.RUN_ID
              + " would make every run a repeat of the first. Give it after "
              + Option.EXEC
              + " NAME --.");
    }
    SavedJob job =
        new SavedJob(new Document().set(StateStore.NAME, name).set(TOOL, command.tool().word()));
    command.values().forEach(job::keepFlag);
    command.value(Option.CONNECT).ifPresent(job::keepUrl);
    driverProperties.forEach(
        (property, value) -> job.keepDriverProperty(property, value, warnings));
    job.keepGeneric(command.generic(), warnings);
    return job;
  }

  private void keepFlag(Option option, String value) {
    if (option == Option.PASSWORD || (option == Option.PASSWORD_PROMPT && value.equals("true"))) {
      content.set(NEEDS_PASSWORD, true);
    } else if (option == Option.LAST_VALUE) {
      content.set(FIRST_VALUE, value);
    } else if (option == Option.HIVE_URL && !Secrets.inUrl(value).isEmpty()) {
      throw LadleException.usage(
          "A job keeps no password, and Hive's URL has one. Use "
              + Option.HIVE_PASSWORD_FILE
              + ".");
    } else if (option != Option.CONNECT) {
      content.set(FLAG + option.word(), value);
    }
  }

  private void keepUrl(String url) {
    String bare =
        url.replaceAll("(?i)(?<=[?&])(password|pwd)=[^&]*(&|$)", "")
            .replaceAll("(?i);(password|pwd)=(\\{([^}]|\\}\\})*\\}|[^;]*)", "")
            .replaceFirst("(//[^/:@?;]*):[^/?;]+@", "$1@");
    Matcher oracle = Pattern.compile("(.*:(?:thin|oci):)([^/@]*)/.+(@.*)").matcher(bare);
    if (oracle.matches()) {
      content.set(FLAG + Option.USERNAME.word(), oracle.group(2));
      bare = oracle.group(1) + oracle.group(3);
    }
    if (!Secrets.inUrl(bare).isEmpty()) {
      throw LadleException.usage(
          "A job keeps no password, and the URL has one that is not the login's. Move it into a "
              + Option.CONNECTION_PARAM_FILE
              + ".");
    }
    if (!bare.equals(url)) {
      content.set(NEEDS_PASSWORD, true);
    }
    content.set(FLAG + Option.CONNECT.word(), bare.replaceFirst("[?&]$", ""));
  }

  private void keepDriverProperty(String property, String value, Consumer<String> warnings) {
    if (property.equalsIgnoreCase("password")) {
      content.set(NEEDS_PASSWORD, true);
    } else if (Secrets.isSecret(property, value)) {
      warnings.accept(
          notSaved(property) + " Give it in a " + Option.CONNECTION_PARAM_FILE + " at each run.");
    } else {
      content.set(DRIVER + property, value);
    }
  }

  private void keepGeneric(List<GenericOption.Setting> settings, Consumer<String> warnings) {
    List<String> kept = new ArrayList<>();
    for (GenericOption.Setting setting : settings) {
      String property = setting.property();
      if (property.startsWith(SqoopProperties.METASTORE)
          || property.equals(StateStore.DIRECTORY)
          || property.equals(Command.RUN_ID)) {
        // These are about the command that creates the job.
        continue;
      }
      String value = StringUtils.removeStart(setting.value, property + "=");
      if (Secrets.isSecret(property, value) || !Secrets.inUrl(value).isEmpty()) {
        warnings.accept(
            notSaved(("-" + setting.option.word() + " " + property).trim())
                + " Give it at each run.");
      } else {
        kept.add(setting.option.word() + " " + setting.value);
      }
    }
    content.setList(GENERIC, kept);
  }

  private String notSaved(String what) {
    return "The job " + name() + " does not keep " + what + ", which holds a secret.";
  }

  /** Returns the same job, as one of a metastore's. */
  SavedJob inMetastore(String address, String name) {
    Document copy = new Document();
    content.values().forEach(copy::set);
    return new SavedJob(copy.set(METASTORE, address).set(StateStore.NAME, name));
  }

  Document content() {
    return content;
  }

  String name() {
    return content.get(StateStore.NAME).orElse("");
  }

  Tool tool() {
    return Tool.named(content.get(TOOL).orElse(""));
  }

  Optional<String> metastore() {
    return content.get(METASTORE);
  }

  boolean isIncremental() {
    return content.get(FLAG + Option.INCREMENTAL.word()).isPresent();
  }

  boolean needsPassword() {
    return content.get(NEEDS_PASSWORD).isPresent();
  }

  /** Returns the value at which its watermark began. */
  Optional<String> firstValue() {
    return content.get(FIRST_VALUE);
  }

  Map<String, String> driverProperties() {
    return under(DRIVER);
  }

  Map<Option, String> flags() {
    Map<Option, String> flags = new EnumMap<>(Option.class);
    under(FLAG)
        .forEach(
            (word, value) ->
                flags.put(Option.named(word).orElseThrow(() -> unknown("--" + word)), value));
    return flags;
  }

  List<GenericOption.Setting> generic() {
    List<GenericOption.Setting> settings = new ArrayList<>();
    for (String line : content.list(GENERIC)) {
      String word = StringUtils.substringBefore(line, " ");
      settings.add(
          GenericOption.named(word)
              .orElseThrow(() -> unknown("-" + word))
              .with(StringUtils.substringAfter(line, " ")));
    }
    return settings;
  }

  private LadleException unknown(String flag) {
    return LadleException.usage(
        "The job "
            + name()
            + " has "
            + flag
            + ", which this Ladle does not know. Use a later one.");
  }

  private Map<String, String> under(String prefix) {
    Map<String, String> found = new TreeMap<>();
    content
        .values()
        .forEach(
            (key, value) -> {
              if (key.startsWith(prefix)) {
                found.put(key.substring(prefix.length()), value);
              }
            });
    return found;
  }

  /** Returns the command line of one run. */
  Arguments overriddenBy(
      Map<Option, String> overrides, List<GenericOption.Setting> furtherGeneric) {
    List<GenericOption.Setting> generic = generic();
    generic.addAll(furtherGeneric);
    return new Arguments(tool(), flags(), generic, Collections.emptyList(), Optional.of(this))
        .overriddenBy(overrides);
  }
}
