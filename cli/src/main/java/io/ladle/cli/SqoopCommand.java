package io.ladle.cli;

import static io.ladle.cli.ArgumentParser.optionOf;

import io.ladle.engine.LadleException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Turns the {@code <command>} of a {@code <sqoop>} node into words. What Oozie's cut at every space
 * made a valid command of stays the same. Line breaks and quoted SQL, on which it fails, work too.
 */
public final class SqoopCommand {
  /** The action property that makes Oozie heed quotes and backslashes. */
  public static final String SHELL_SPLITTER = "oozie.action.sqoop.shellsplitter";

  private static final Set<Option> SQL =
      EnumSet.of(
          Option.QUERY,
          Option.WHERE,
          Option.BOUNDARY_QUERY,
          Option.SPLIT_BY,
          Option.HCATALOG_STORAGE_STANZA);

  /** A tab between spaces is a delimiter's value, unless it indents a line. */
  private static final Pattern PIECE = Pattern.compile("\\S+|(?<=\\S )\\t(?= +\\S)");

  private final String text;
  private final boolean hasItsSpaces;
  private final List<int[]> pieces = new ArrayList<>();
  private final List<String> words = new ArrayList<>();
  private int next;

  private SqoopCommand(String text, boolean hasItsSpaces) {
    this.text = text;
    this.hasItsSpaces = hasItsSpaces;
    for (Matcher piece = PIECE.matcher(text); piece.find(); ) {
      pieces.add(new int[] {piece.start(), piece.end()});
    }
  }

  public static List<String> split(String command, boolean likeShell) {
    return ofArguments(
        likeShell ? ShellWords.of(command) : new SqoopCommand(command, true).words());
  }

  /** Takes a command that Oozie has already cut at its spaces. */
  public static List<String> mend(List<String> cut) {
    return ofArguments(new SqoopCommand(String.join(" ", cut), false).words());
  }

  /** Drops the program's name, which people paste with the rest. */
  public static List<String> ofArguments(List<String> words) {
    return words.size() > 1 && words.get(0).equalsIgnoreCase("sqoop")
        ? words.subList(1, words.size())
        : words;
  }

  private List<String> words() {
    while (next < pieces.size()) {
      String previous = words.isEmpty() ? "" : words.get(words.size() - 1);
      Optional<Option> waiting =
          optionOf(previous).filter(any -> ArgumentParser.awaitsValue(previous));
      String piece = piece(next);
      Optional<Option> attached = optionOf(piece).filter(any -> piece.contains("="));
      boolean isFiller =
          piece.equals("\t")
              ? !waiting.isPresent()
              : continuesLine(next) && !waiting.filter(Option::takesCharacter).isPresent();
      if (isFiller) {
        next++;
      } else if (waiting.isPresent()) {
        words.add(value(waiting.get(), pieces.get(next)[0]));
      } else if (attached.isPresent()) {
        int equals = piece.indexOf('=') + 1;
        words.add(piece.substring(0, equals) + value(attached.get(), pieces.get(next)[0] + equals));
      } else {
        words.add(piece(next++));
      }
    }
    return words;
  }

  /** Takes the value that starts in the next piece. */
  private String value(Option option, int start) {
    int first = next++;
    while (next < pieces.size() && !gapBefore(next).contains(" ") && !endsValue(next)) {
      next++;
    }
    String value = text.substring(start, pieces.get(next - 1)[1]);
    String quote = StringUtils.left(value, 1);
    boolean wasCut =
        SQL.contains(option)
            && quote.matches("['\"]")
            && !(StringUtils.countMatches(value, quote) % 2 == 0 && endsValue(next));
    if (!wasCut) {
      // Sqoop took it for a string, and so found no rows.
      return SQL.contains(option) ? value.replaceFirst("^'([^']+)'$", "$1") : value;
    }
    for (next = first + 1; !closesQuote(next - 1, quote, start); next++) {
      if (next == pieces.size()
          || (piece(next).startsWith("--") && optionOf(piece(next)).isPresent())) {
        throw LadleException.usage(option + " opens a quote that it does not close.");
      }
    }
    return unquoted(option, text.substring(start + 1, pieces.get(next - 1)[1] - 1), quote);
  }

  private boolean closesQuote(int index, String quote, int opening) {
    return piece(index).endsWith(quote)
        && pieces.get(index)[1] - 1 > opening
        && endsValue(index + 1);
  }

  private String unquoted(Option option, String quoted, String quote) {
    // People paste what they wrote for a shell.
    String sql =
        quote.equals("\"")
            ? quoted.replaceAll("\\\\([\"$`])", "$1").replaceAll("\\\\(\\r?\\n)", "$1")
            : quoted;
    if (!hasItsSpaces) {
      for (Matcher literal = Pattern.compile("'[^']*'|\"[^\"]*\"").matcher(sql); literal.find(); ) {
        if (literal.group().contains(" ")) {
          throw LadleException.usage(
              "Oozie has cut a string in "
                  + option
                  + " at its spaces, and their number is lost. Give each word as an <arg>, or"
                  + " install Ladle's executor.");
        }
      }
    }
    return sql;
  }

  private boolean endsValue(int index) {
    if (index == pieces.size()) {
      return true;
    }
    if (continuesLine(index)) {
      return endsValue(index + 1);
    }
    String piece = piece(index);
    // The last is a variable that a scan does not know.
    return piece.matches("--([a-z].*)?|-D.*|-m\\d+|\\$\\{.*\\}")
        || optionOf(piece).isPresent()
        || (piece.startsWith("-") && GenericOption.named(piece.substring(1)).isPresent());
  }

  private boolean continuesLine(int index) {
    return piece(index).equals("\\")
        && index + 1 < pieces.size()
        && gapBefore(index + 1).contains("\n");
  }

  private String piece(int index) {
    return text.substring(pieces.get(index)[0], pieces.get(index)[1]);
  }

  private String gapBefore(int index) {
    return text.substring(pieces.get(index - 1)[1], pieces.get(index)[0]);
  }
}
