package io.ladle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.testkit.Machine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the doctor settles with no Oozie. DoctorIT has the rest. */
class DoctorToolTest {
  private static final String PASSWORD = "s3cret-9d41";

  private final Shell shell = new Shell();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--connect jdbc:mysql://127.0.0.1/shop --password %s",
        "--connect jdbc:mysql://127.0.0.1/shop -P",
        "--connect jdbc:mysql://127.0.0.1/shop?password=%s",
        "--hive-url jdbc:hive2://127.0.0.1/;password=%s",
        "--connect jdbc:sqlserver://127.0.0.1;accessToken=%s",
        "-Dfs.s3a.secret.key=%s",
        "-Dladle.hive-url=jdbc:hive2://127.0.0.1/;password=%s",
        "--connect jdbc:mysql://127.0.0.1/shop --connection-param-file %2$s"
      })
  void aPasswordInClearIsRefusedBeforeOozieIsCalled(String flags, @TempDir Path scratch)
      throws IOException {
    Path parameters = Files.writeString(scratch.resolve("parameters"), "password=" + PASSWORD);
    Shell.Result result =
        shell.run(
            "doctor",
            "--oozie-url",
            deadOozie(),
            List.of(flags.formatted(PASSWORD, parameters).split(" ")));
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains("--password-file").doesNotContain(PASSWORD);
  }

  @Test
  void ooziesAddressHasNoDefaultAndNoLogin() {
    assertThat(shell.run("doctor").err()).contains("--oozie-url or OOZIE_URL");
    assertThat(
            shell.run("doctor", "--oozie-url", "http://me:" + PASSWORD + "@127.0.0.1/oozie").err())
        .contains("with no login")
        .doesNotContain(PASSWORD);
  }

  @Test
  void aServerThatIsDownFailsOneCheckAndTheRestAreSkipped() throws IOException {
    shell.environment.put("OOZIE_URL", deadOozie());
    Shell.Result result = shell.run("doctor");
    assertThat(result.status()).isEqualTo(4);
    assertThat(result.out()).startsWith("FAIL  Oozie").contains("Connection refused");
    assertThat(result.out().lines().skip(1)).hasSize(5).allMatch(line -> line.startsWith("skip"));
  }

  private static String deadOozie() throws IOException {
    return "http://127.0.0.1:" + Machine.freePort() + "/oozie";
  }
}
