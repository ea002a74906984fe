package io.ladle.cli;

import io.ladle.cli.install.Doctor;
import io.ladle.cli.install.Findings;
import io.ladle.cli.install.OozieServer;
import io.ladle.cli.install.Probe;
import io.ladle.cli.install.ProbeWorkflow;
import io.ladle.cli.install.Release;
import io.ladle.engine.LadleException;
import io.ladle.engine.Remedy;
import io.ladle.engine.hive.HiveClient;
import io.ladle.engine.plan.Login;
import io.ladle.engine.transfer.Engine;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;

/**
 * {@code ladle doctor}. In a shell it checks Oozie and starts a launcher, where it checks the
 * connections.
 */
final class DoctorTool {
  private static final long DEFAULT_SECONDS = 300;
  private static final String PARAMETER_FILE = "connection.properties";

  private final Arguments arguments;
  private final Configuration configuration;
  private final Surroundings surroundings;
  private final Secrets secrets;
  private final Findings findings;

  DoctorTool(
      Arguments arguments,
      Configuration configuration,
      Surroundings surroundings,
      Secrets secrets) {
    this.arguments = arguments;
    this.configuration = configuration;
    this.surroundings = surroundings;
    this.secrets = secrets;
    findings = new Findings(surroundings.results()::println, this::causeAndRemedy);
  }

  void run(Engine engine) {
    if (surroundings.isWorkflow()) {
      checkConnections(engine);
      Probe.answer(findings, configuration);
    } else {
      OozieServer server =
          InstallTool.server(arguments, surroundings)
              .orElseThrow(
                  () ->
                      LadleException.usage("Give Oozie's address with --oozie-url or OOZIE_URL."));
      new Doctor(server, configuration, findings).examine(probe());
    }
    if (!findings.failures().isEmpty()) {
      throw new LadleException(
          LadleException.Kind.RETRYABLE,
          "These checks failed: " + String.join(", ", findings.failures()),
          null,
          null);
    }
  }

  private Probe probe() {
    ProbeWorkflow workflow = new ProbeWorkflow();
    arguments.allowOneOf(LoginOptions.PASSWORD_WAYS.toArray(new Option[0]));
    refuseIf(arguments.has(Option.PASSWORD) || arguments.has(Option.PASSWORD_PROMPT), "a password");
    if (surroundings.environment().containsKey("LADLE_PASSWORD") && arguments.has(Option.CONNECT)) {
      surroundings
          .messages()
          .println("ladle: LADLE_PASSWORD does not reach a launcher, and is not used.");
    }
    Map<Option, String> flags = new TreeMap<>(arguments.values());
    flags
        .keySet()
        .removeIf(
            option ->
                option.group() != Option.Group.CONNECTION && option != Option.HIVE_PASSWORD_FILE);
    HiveAddress.of(arguments, configuration, surroundings.environment())
        .ifPresent(url -> flags.put(Option.HIVE_URL, workflow.addCredentialFor(url)));
    if (flags.containsKey(Option.CONNECTION_PARAM_FILE)) {
      workflow.addFile(
          PARAMETER_FILE, parameters(flags.put(Option.CONNECTION_PARAM_FILE, PARAMETER_FILE)));
    }
    flags.forEach(
        (option, value) -> {
          refuseIf(!Secrets.inUrl(value).isEmpty(), "the password in " + option);
          workflow.addArgument(option + "=" + value);
        });
    Optional<String> resourceManager = Optional.empty();
    for (GenericOption.Setting setting : arguments.generic()) {
      if (setting.option == GenericOption.PROPERTY) {
        String value = StringUtils.substringAfter(setting.value, "=");
        refuseIfSecret(setting.property(), value);
        workflow.addProperty(setting.property(), value);
      } else if (setting.option == GenericOption.JT) {
        resourceManager = Optional.of(setting.value);
      }
    }
    long seconds = arguments.number(Option.TIMEOUT, 1, Integer.MAX_VALUE).orElse(DEFAULT_SECONDS);
    return new Probe(workflow, resourceManager, seconds, configuration);
  }

  /** Returns the text of a connection parameter file. */
  private static String parameters(String file) {
    String text = LocalFiles.text(file, "connection parameter file");
    LocalFiles.properties(text, file).forEach(DoctorTool::refuseIfSecret);
    return text;
  }

  private static void refuseIfSecret(String property, String value) {
    refuseIf(
        Secrets.isSecret(property, value) || !Secrets.inUrl(value).isEmpty(),
        "the property " + property);
  }

  private static void refuseIf(boolean isSecret, String what) {
    if (isSecret) {
      throw LadleException.usage(
          "The doctor submits a workflow, which Oozie shows to every user, so it cannot take "
              + what
              + ". Use --password-file, --password-alias or --hive-password-file.");
    }
  }

  private void checkConnections(Engine engine) {
    findings.check(
        "launcher",
        () ->
            String.format(
                "It runs Ladle %s on Java %s and Hadoop %s.",
                Release.version(),
                System.getProperty("java.version"),
                org.apache.hadoop.util.VersionInfo.getVersion()));
    LoginOptions logins = new LoginOptions(arguments, configuration, surroundings);
    if (arguments.has(Option.CONNECT)) {
      checkDatabase(logins, engine);
    } else {
      findings.skip("Give --connect to check it.", "driver", "database");
    }
    if (HiveAddress.of(arguments, configuration, surroundings.environment()).isPresent()) {
      findings.check("Hive", () -> logInToHive(logins.resolveHive(secrets)));
    } else {
      findings.skip("Give --hive-url to check it.", "Hive");
    }
  }

  private void checkDatabase(LoginOptions logins, Engine engine) {
    Login login;
    try {
      login = logins.resolve(secrets);
    } catch (LadleException e) {
      findings.skip("Needs the login.", "driver");
      findings.fail("database", e);
      return;
    }
    Supplier<String> found = () -> "The launcher has one for " + login + ".";
    try {
      int tables = engine.listTables(login).size();
      findings.check("driver", found);
      findings.check("database", () -> "The launcher logs in, and sees " + tables + " tables.");
    } catch (LadleException e) {
      if (e.remedy().equals(Optional.of(Remedy.ADD_DRIVER))) {
        findings.fail("driver", e);
        findings.skip("Needs the driver.", "database");
      } else {
        findings.check("driver", found);
        findings.fail("database", e);
      }
    }
  }

  private String logInToHive(Optional<Login> login) {
    try (HiveClient hive = new HiveClient(login, configuration.getClassLoader())) {
      hive.connection();
      return "The launcher logs in at " + login.map(Login::address).orElse("") + ".";
    }
  }

  private String causeAndRemedy(RuntimeException e) {
    CommandFailure failure =
        CommandFailure.of(
            e,
            secrets,
            remedy ->
                remedy == Remedy.ADD_DRIVER
                    ? "Check --connect and --driver, or add the driver with ladle install-oozie --drivers JAR."
                    : Remedies.of(remedy, true));
    return failure.cause() + " " + failure.remedy();
  }
}
