package io.ladle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MergeToolTest {
  private final Shell shell = new Shell();
  @TempDir Path scratch;

  private List<String> directories(String newer, String older) throws IOException {
    Files.writeString(Files.createDirectory(scratch.resolve("new")).resolve("part-m-00000"), newer);
    Files.writeString(Files.createDirectory(scratch.resolve("old")).resolve("part-m-00000"), older);
    shell.environment.put("LADLE_STATE_DIR", scratch.resolve("state").toString());
    return List.of(
        "--new-data",
        scratch + "/new",
        "--onto",
        scratch + "/old",
        "--target-dir",
        scratch + "/out");
  }

  private Stream<String> merged() throws IOException {
    return CommandFixture.textUnder(scratch.resolve("out")).lines();
  }

  @Test
  void takesSqoopsCommandLineOnceTheColumnsAreNamed() throws Exception {
    List<String> places = directories("2\tB\n3\tc,d\n", "1\ta\n2\tb\n");
    List<String> sqoops =
        List.of(
            "--merge-key",
            "id",
            "--class-name",
            "T",
            "--jar-file",
            "T.jar",
            "--fields-terminated-by",
            "\\t");
    assertThat(shell.run("merge", places, sqoops).err()).contains("--columns");

    Shell.Result result = shell.run("merge", places, sqoops, "--columns", "id,s");

    assertThat(result.out()).as(result.err()).isEqualTo("Wrote 3 records.\n");
    assertThat(merged()).containsExactlyInAnyOrder("1\ta", "2\tB", "3\tc,d");
    assertThat(shell.run("merge", places, sqoops, "--columns", "id,s").err())
        .endsWith("Use --delete-target-dir to replace its content.\n");
  }

  @Test
  void runsAsASavedJobAndKeepsTheNewestRow() throws Exception {
    List<String> places = directories("id,v\n1,10\n1,9\n", "id,v\n1,1\n");
    shell.run(
        "job",
        "--create",
        "m",
        "--",
        "merge",
        places,
        "--header",
        "--merge-key",
        "id",
        "--check-column",
        "v",
        "--delete-target-dir");

    for (int i = 0; i < 2; i++) {
      Shell.Result result = shell.run("job", "--exec", "m");
      assertThat(result.status()).as(result.err()).isZero();
      assertThat(merged()).containsExactly("id,v", "1,10");
    }
  }
}
