package io.ladle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.engine.LadleException;
import io.ladle.engine.fs.FileSystems;
import io.ladle.engine.plan.Login;
import java.io.ByteArrayOutputStream;
import java.io.Console;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;

/** Turns the connection options, and whichever way the password was given, into a login. */
final class LoginOptions {
  private static final String PROVIDERS = "hadoop.security.credential.provider.path";
  static final String PASSWORD_DECODER = "org.apache.sqoop.credentials.loader.class";
  static final List<Option> PASSWORD_WAYS =
      Collections.unmodifiableList(
          Arrays.asList(
              Option.PASSWORD,
              Option.PASSWORD_PROMPT,
              Option.PASSWORD_FILE,
              Option.PASSWORD_ALIAS));
  private static final int LARGEST_PASSWORD_FILE = 64 * 1024;

  private final Arguments arguments;
  private final Configuration configuration;
  private final Surroundings surroundings;

  LoginOptions(Arguments arguments, Configuration configuration, Surroundings surroundings) {
    this.arguments = arguments;
    this.configuration = configuration;
    this.surroundings = surroundings;
  }

  /** Refuses what is wrong with the options themselves, and reads no password. */
  void check() {
    arguments.allowOneOf(PASSWORD_WAYS.toArray(new Option[0]));
    boolean inClear =
        arguments.has(Option.PASSWORD)
            || !Secrets.inUrl(arguments.required(Option.CONNECT)).isEmpty();
    if (surroundings.refusesClearPasswords()
        && (inClear || arguments.has(Option.PASSWORD_PROMPT))) {
      throw LadleException.usage(
          "Oozie shows a workflow to every user, so it must hold no password, in the URL or"
              + " elsewhere. Use --password-file or --password-alias.");
    }
  }

  Login resolve(Secrets secrets) {
    String url = arguments.required(Option.CONNECT);
    check();
    Map<String, String> properties = new HashMap<>();
    arguments.job().ifPresent(job -> properties.putAll(job.driverProperties()));
    arguments
        .value(Option.CONNECTION_PARAM_FILE)
        .map(
            file ->
                LocalFiles.properties(
                    surroundings.localText(file, "connection parameter file"), file))
        .ifPresent(properties::putAll);
    arguments.value(Option.USERNAME).ifPresent(user -> properties.put("user", user));
    Optional<String> password = password();
    // A trust store's password in the URL is not the login's.
    boolean urlLogsIn = !Secrets.inUrl(url.replaceAll("(?i)\\wpassword=", "")).isEmpty();
    if (!password.isPresent() && !urlLogsIn && !properties.containsKey("password")) {
      password = Optional.ofNullable(surroundings.environment().get("LADLE_PASSWORD"));
      if (!password.isPresent()) {
        password = arguments.job().filter(SavedJob::needsPassword).map(this::askFor);
      }
    }
    password.ifPresent(value -> properties.put("password", value));
    properties.forEach(
        (name, value) -> {
          if (Secrets.isSecret(name, value)) {
            secrets.add(value);
          }
        });
    return Login.builder(url)
        .driverClass(arguments.value(Option.DRIVER))
        .properties(properties)
        .timeZone(TypeOptions.sessionZone(arguments))
        .schema(arguments.value(Option.SCHEMA))
        .readsUncommitted(arguments.has(Option.RELAXED_ISOLATION))
        .build();
  }

  /** Returns nothing if Hive's address is not known. */
  Optional<Login> resolveHive(Secrets secrets) {
    Optional<String> url = HiveAddress.of(arguments, configuration, surroundings.environment());
    List<String> inUrl = Secrets.inUrl(url.orElse(""));
    inUrl.forEach(secrets::add);
    if (surroundings.refusesClearPasswords()
        && !inUrl.isEmpty()
        && arguments.has(Option.HIVE_URL)) {
      throw LadleException.usage(
          "Oozie shows a workflow to every user, so Hive's URL must hold no password. Use --hive-password-file.");
    }
    Map<String, String> properties = new HashMap<>();
    arguments
        .value(Option.HIVE_PASSWORD_FILE)
        .map(this::fromFile)
        .ifPresent(
            password -> {
              secrets.add(password);
              properties.put("password", password);
            });
    return url.map(address -> Login.builder(address).properties(properties).build());
  }

  private Optional<String> password() {

    if (arguments.has(Option.PASSWORD_PROMPT)) {
      return Optional.of(
          prompt(
              "-P needs a terminal for input and output. Use --password-file or LADLE_PASSWORD."));
    }
    if (arguments.has(Option.PASSWORD_FILE)) {
      return arguments.value(Option.PASSWORD_FILE).map(this::fromFile);
    }
    if (arguments.has(Option.PASSWORD_ALIAS)) {
      return arguments.value(Option.PASSWORD_ALIAS).map(this::fromAlias);
    }
    return arguments.value(Option.PASSWORD);
  }

  private String askFor(SavedJob job) {
    return prompt(
        "The job "
            + job.name()
            + " needs a password, which is never saved, and there is no terminal to ask on. Add -- --password-file PATH"
            + (surroundings.isWorkflow() ? "." : ", or set LADLE_PASSWORD."));
  }

  @SuppressWarnings("SystemConsoleNull") // Null on every JDK but 22 to 24.
  private static String prompt(String withNoTerminal) {
    Console console = System.console();
    char[] typed = console == null ? null : console.readPassword("Enter password: ");
    if (typed == null) {
      throw LadleException.usage(withNoTerminal);
    }
    return new String(typed);
  }

  private String fromFile(String typed) {
    if (!configuration
        .get(PASSWORD_DECODER, "FilePasswordLoader")
        .matches("(.*\\.)?FilePasswordLoader")) {
      throw LadleException.usage(
          "Ladle does not decode password files with "
              + PASSWORD_DECODER
              + ". Use --password-alias.");
    }
    try {
      Path path = FileSystems.qualified(typed, configuration);
      FileSystem system = FileSystems.of(path, configuration);
      if (!system.exists(path) || system.getFileStatus(path).getLen() > LARGEST_PASSWORD_FILE) {
        throw LadleException.usage(
            "There is no password file "
                + path
                + ", or it is over 64 KB. A local one starts with file://.");
      }
      ByteArrayOutputStream content = new ByteArrayOutputStream();
      IOUtils.copyBytes(system.open(path), content, 4096, true);
      // Editors and echo add a line end, and some a byte order mark.
      return new String(content.toByteArray(), UTF_8).replaceAll("^\ufeff|[\r\n]+\\z", "");
    } catch (IOException e) {
      throw LadleException.of("Cannot read the password file " + typed, e);
    }
  }

  private String fromAlias(String alias) {
    try {
      char[] password = configuration.getPasswordFromCredentialProviders(alias);
      if (password == null) {
        throw LadleException.usage(
            String.format(
                "No credential provider has the alias %s. %s is %s.",
                alias, PROVIDERS, configuration.get(PROVIDERS, "not set")));
      }
      return new String(password);
    } catch (IOException e) {
      throw LadleException.of("Cannot read the password alias " + alias, e);
    }
  }
}
