package io.ladle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.alias.CredentialProvider;
import org.apache.hadoop.security.alias.CredentialProviderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PasswordTest extends CommandFixture {
  private void assertLogsIn(Object... flags) {
    Shell.Result result = shell.run(ArrayUtils.addAll(new Object[] {"list-tables"}, flags));
    assertThat(result.out()).as(result.err()).isEqualTo("people\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\n", "\r\n"})
  void fromAFile(String lineEnd) throws Exception {
    assertLogsIn(
        account(),
        "--password-file",
        Files.writeString(scratch.resolve("pw"), db.password() + lineEnd).toUri());
  }

  @Test
  void fromAnAlias() throws Exception {
    String setting = CredentialProviderFactory.CREDENTIAL_PROVIDER_PATH;
    String store = "jceks://file" + scratch + "/store.jceks";
    Configuration configuration = new Configuration();
    configuration.set(setting, store);
    CredentialProvider provider = CredentialProviderFactory.getProviders(configuration).get(0);
    provider.createCredentialEntry("db", db.password().toCharArray());
    provider.flush();

    assertLogsIn("-D" + setting + "=" + store, account(), "--password-alias", "db");
    assertThat(
            shell
                .run(
                    "list-tables",
                    "-D",
                    setting + "=" + store,
                    account(),
                    "--password-alias",
                    "other")
                .err())
        .contains("alias other", store);
  }

  @Test
  void fromTheEnvironmentUnlessAnotherWayIsUsed() throws Exception {
    shell.environment.put("LADLE_PASSWORD", db.password());
    assertLogsIn(account());
    assertLogsIn("--connect", db.url() + "?user=etl&trustCertificateKeyStorePassword=changeit");
    shell.environment.put("LADLE_PASSWORD", "stale");
    assertLogsIn(account(), "--password=" + db.password());
    assertLogsIn("--connect", db.url() + "?user=etl&password=" + db.password());
    assertLogsIn(
        account(),
        "--connection-param-file",
        Files.writeString(scratch.resolve("p"), "password=" + db.password()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--connect URL --username etl --password SECRET --table SECRET",
        "--connect URL?user=etl&password=SECRET --table SECRET",
        "--connect URL?user=etl&password=SECRET&sslMode=SECRET --table people",
        "--connect jdbc:mysql://etl:SECRET@127.0.0.1:x/db --table people",
        "--connect jdbc:other://127.0.0.1;password=SECRET --table people",
        "--connect jdbc:oracle:thin:etl/SECRET@127.0.0.1:1:db --table people",
        "--connect URL --pasword=SECRET",
        "--connect URL --pasword SECRET",
        "--connect URL -pSECRET",
        "--connect URL -P SECRET",
        "--connect URL --password two SECRET",
      })
  void noFailureShowsIt(String flags) {
    List<String> words =
        List.of(flags.replace("URL", db.url()).replace("SECRET", db.password()).split(" "));
    Shell.Result result = shell.run("import", "--verbose", "--target-dir", out, words);
    assertThat(result.status()).isPositive();
    assertThat(result.out() + result.err()).doesNotContain(db.password());
  }

  @Test
  void aCommandLineInOneWordIsNotEchoed() {
    String flags = "--connect " + db.url() + " --password " + db.password();
    assertThat(shell.run("import " + flags).err() + shell.run("import", flags).err())
        .contains("has spaces")
        .doesNotContain(db.password());
  }

  @Test
  void aLadleNodeRefusesAPasswordInClear() {
    for (String flags : List.of("%s?password=%s", "%s --password %s")) {
      ByteArrayOutputStream log = new ByteArrayOutputStream();
      Command node =
          new Command(
              new Configuration(),
              Surroundings.ladleNode(new PrintStream(log, true, UTF_8)),
              false);
      String line = "list-tables --connect " + flags.formatted(db.url(), db.password());
      assertThatThrownBy(() -> node.run(List.of(line.split(" "))))
          .hasMessageContaining("must hold no password");
      assertThat(log.toString(UTF_8)).contains("--password-file").doesNotContain(db.password());
    }
  }
}
