package io.ladle.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.ladle.engine.LadleException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads an HSQLDB database from its files, which are SQL text: a script that makes it as it was at
 * a checkpoint, and a log of the changes since. HSQLDB itself would lock and rewrite them.
 */
final class HsqldbFiles {
  private static final Pattern SESSION = Pattern.compile("/\\*C(\\d+)\\*/");
  private static final Pattern CHANGE =
      Pattern.compile("(INSERT INTO|DELETE FROM) (SQOOP_\\w+) (?:VALUES\\(|WHERE )");
  private static final Pattern VALUE =
      Pattern.compile("'((?:[^']++|'')*+)'|\\bNULL\\b|(?<!\\w)-?\\d+");
  private static final Pattern ESCAPE = Pattern.compile("\\\\u(\\p{XDigit}{4})");

  private final String stem;

  /** {@code stem} is the path that the files' names start with. */
  HsqldbFiles(String stem) {
    this.stem = stem;
  }

  boolean exist() {
    // A folder that may not be read is not a missing one.
    return !Files.notExists(Paths.get(stem + ".script"))
        || !Files.notExists(Paths.get(stem + ".properties"));
  }

  /** Returns the committed rows of Sqoop's tables. */
  Map<String, Set<List<@Nullable String>>> tables() {
    if (!exist()) {
      throw LadleException.usage(
          "There is no metastore of Sqoop's at "
              + stem
              + ": the local file "
              + stem
              + ".script is missing.");
    }
    try {
      String text = statements();
      if (!text.equals(statements())) {
        throw new IOException("Sqoop is changing it");
      }
      if (text.contains("CREATE CACHED TABLE SQOOP_") || !text.contains("CREATE ")) {
        throw LadleException.usage(
            "The metastore "
                + stem
                + " does not keep its rows as text. Start sqoop metastore on it, and give that server's URL.");
      }
      return replay(text);
    } catch (IOException e) {
      throw LadleException.of("Cannot read Sqoop's metastore " + stem, e);
    }
  }

  private String statements() throws IOException {
    // A checkpoint that was cut short has already put the log into the new script.
    if (textOf(".properties").contains("modified=yes-new-files")) {
      return textOf(new File(stem + ".script.new").exists() ? ".script.new" : ".script");
    }
    String log = textOf(".log");
    return textOf(".script") + "\n" + log.substring(0, log.lastIndexOf('\n') + 1);
  }

  private String textOf(String suffix) throws IOException {
    try {
      return new String(Files.readAllBytes(Paths.get(stem + suffix)), ISO_8859_1);
    } catch (NoSuchFileException e) {
      return "";
    }
  }

  private Map<String, Set<List<@Nullable String>>> replay(String text) {
    Map<String, Set<List<@Nullable String>>> tables = new HashMap<>();
    // The changes of each session that is inside a transaction.
    Map<String, List<String>> open = new HashMap<>();
    String session = "";
    for (String line : StringUtils.split(text, "\r\n")) {
      Matcher switched = SESSION.matcher(line);
      String statement = line;
      if (switched.lookingAt()) {
        session = switched.group(1);
        statement = line.substring(switched.end());
      }
      List<String> pending = open.get(session);
      if (statement.equals("SET AUTOCOMMIT FALSE")) {
        open.putIfAbsent(session, new ArrayList<>());
      } else if (pending == null) {
        apply(statement, tables);
      } else if (statement.matches("COMMIT|SET AUTOCOMMIT TRUE|ROLLBACK|DISCONNECT")) {
        if (statement.contains("COMMIT")) {
          pending.forEach(change -> apply(change, tables));
        }
        pending.clear();
        if (!statement.matches("COMMIT|ROLLBACK")) {
          open.remove(session);
        }
      } else {
        pending.add(statement);
      }
    }
    return tables;
  }

  /** An update is logged as a delete and an insert, and a delete names every column in order. */
  private void apply(String statement, Map<String, Set<List<@Nullable String>>> tables) {
    Matcher change = CHANGE.matcher(statement);
    if (!change.lookingAt()) {
      return;
    }
    List<@Nullable String> row = new ArrayList<>();
    for (Matcher value = VALUE.matcher(statement.substring(change.end())); value.find(); ) {
      if (value.group(1) != null) {
        row.add(unescape(value.group(1).replace("''", "'")));
      } else {
        row.add(value.group().equals("NULL") ? null : value.group());
      }
    }
    Set<List<@Nullable String>> rows =
        tables.computeIfAbsent(change.group(2), name -> new LinkedHashSet<>());
    boolean fits = row.size() == (change.group(2).equals("SQOOP_ROOT") ? 3 : 4);
    if (!fits || !(change.group(1).startsWith("INSERT") ? rows.add(row) : rows.remove(row))) {
      // The line is not shown: it may hold a password.
      throw LadleException.usage(
          "The metastore "
              + stem
              + " is damaged: a change to "
              + change.group(2)
              + " does not fit its rows.");
    }
  }

  private static String unescape(String ascii) {
    StringBuffer plain = new StringBuffer();
    Matcher escape = ESCAPE.matcher(ascii);
    while (escape.find()) {
      escape.appendReplacement(plain, "");
      plain.append((char) Integer.parseInt(escape.group(1), 16));
    }
    return escape.appendTail(plain).toString();
  }

  @Override
  public String toString() {
    return stem;
  }
}
