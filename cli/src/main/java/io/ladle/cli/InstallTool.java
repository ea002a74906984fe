package io.ladle.cli;

import io.ladle.cli.install.Installer;
import io.ladle.cli.install.OozieServer;
import java.io.File;
import java.io.PrintStream;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;

/** {@code ladle install-oozie}. */
final class InstallTool {
  private InstallTool() {}

  static void run(Arguments arguments, Configuration configuration, Surroundings surroundings) {
    List<File> drivers =
        arguments.list(Option.DRIVERS).stream()
            .map(jar -> LocalFiles.existing(jar, "driver"))
            .collect(Collectors.toList());
    List<String> steps =
        new Installer(configuration, surroundings.messages()::println)
            .install(
                server(arguments, surroundings), arguments.value(Option.SHARELIB_ROOT), drivers);
    PrintStream out = surroundings.results();
    out.println("What remains:");
    for (int i = 0; i < steps.size(); i++) {
      out.printf("%n%d. %s%n", i + 1, steps.get(i).replaceAll("\n(?=.)", "\n     "));
    }
  }

  /** Returns nothing unless an address was given: one of a default could be another cluster's. */
  static Optional<OozieServer> server(Arguments arguments, Surroundings surroundings) {
    String url =
        arguments
            .value(Option.OOZIE_URL)
            .orElse(surroundings.environment().getOrDefault("OOZIE_URL", ""));
    return StringUtils.isBlank(url) ? Optional.empty() : Optional.of(new OozieServer(url));
  }
}
