package io.ladle.cli;

import io.ladle.cli.install.Release;
import java.io.PrintStream;
import java.util.Arrays;

/** What {@code ladle help} and {@code ladle version} print. */
final class Help {
  private Help() {}

  static void printVersion(PrintStream out) {
    out.println("Ladle " + Release.version());
  }

  static void printTools(PrintStream out) {
    out.println("Usage: ladle TOOL [generic options] [flags]\n");
    for (Tool tool : Tool.values()) {
      out.printf("  %-18s %s%n", tool.word(), tool.summary());
    }
    out.println("\nladle help TOOL shows a tool's flags.");
  }

  static void printFlags(Tool tool, PrintStream out) {
    out.printf("%s.%n%nUsage: ladle %s%n", tool.summary(), tool.word() + example(tool));
    if (!Option.Group.GENERAL.appliesTo(tool)) {
      return;
    }
    String heading = "";
    for (Option.Group group : Option.Group.values()) {
      if (group.mattersTo(tool)) {
        out.print(group.heading().equals(heading) ? "" : "\n" + group.heading() + ":\n");
        heading = group.heading();
        Arrays.stream(Option.values())
            .filter(option -> option.group() == group)
            .forEach(option -> printFlag(option.synopsis(), option.description(), out));
      }
    }
    out.println("\nGeneric options:");
    printFlag("--options-file FILE", "Read further arguments from a local file, one a line", out);
    for (GenericOption option : GenericOption.values()) {
      printFlag(option.synopsis(), option.description(), out);
    }
    out.println(
        "\nSqoop's flags that leave Ladle nothing to do are accepted too; docs/flags.md lists them.");
  }

  private static void printFlag(String synopsis, String description, PrintStream out) {
    out.printf("  %-36s %s%n", synopsis, description);
  }

  private static String example(Tool tool) {
    String login = " --connect URL --username NAME --password-file PATH";
    switch (tool) {
      case IMPORT:
        return login + " --table NAME --target-dir PATH";
      case EXPORT:
        return login + " --table NAME --export-dir PATH";
      case IMPORT_ALL_TABLES:
        return login + " --warehouse-dir PATH";
      case MERGE:
        return " --new-data PATH --onto PATH --merge-key A,B --target-dir PATH";
      case EVAL:
        return login + " --query SQL";
      case JOB:
        return " --create NAME -- TOOL FLAGS\n       ladle job --exec NAME [-- FLAGS]";
      case STATE:
        return " show [NAME]\n       ladle state reset NAME [--last-value VALUE]\n       ladle state resolve NAME --committed|--not-committed";
      case INSTALL_OOZIE:
        return " --oozie-url URL [--drivers A.jar,B.jar]\n       ladle install-oozie --sharelib-root PATH";
      case SCAN:
        return " PATH... [-D NAME=VALUE ...] [flags]";
      case DOCTOR:
        return " --oozie-url URL [" + login.trim() + "] [--hive-url URL]";
      case HELP:
        return " [TOOL]";
      case VERSION:
        return "";
      default:
        return login;
    }
  }
}
