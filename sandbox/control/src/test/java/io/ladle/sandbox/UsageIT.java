package io.ladle.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UsageIT {
  @AutoClose private final Workspace workspace = new Workspace();

  UsageIT() throws IOException {}

  @Test
  void helpNamesEveryCommand() throws Exception {
    assertThat(workspace.sandbox("help").succeeds().out())
        .contains("demo [OPTIONS]", "up [OPTIONS]", "env", "run DIR", "down");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          start           | Unknown command: start
          demo --postgres | Unexpected argument: --postgres
          demo --no-hive  | The demo needs Hive.
          run bin --jdk9  | Unexpected argument: --jdk9
          run             | run takes one folder
          run nowhere     | nowhere is not a folder.
          run bin         | has no workflow.xml and no coordinator.xml.
          run bin -Dname  | Expected -Dname=value, not -Dname
          env             | No sandbox is up. Run bin/sandbox up first.
          """)
  void aMistakeIsNamedBeforeAnyServerStarts(String line, String message) throws Exception {
    Command command = workspace.sandbox(line.split(" ")).endsWith(1);

    assertThat(command.err()).contains(message).doesNotContain("Starting");
    assertThat(command.out()).isEmpty();
  }
}
