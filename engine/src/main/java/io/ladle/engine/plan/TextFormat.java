package io.ladle.engine.plan;

import com.google.auto.value.AutoValue;
import io.ladle.engine.LadleException;
import java.util.Optional;

/** The rules of a delimited text file, which is always UTF-8. */
@AutoValue
public abstract class TextFormat {
  /** Stands for no quote or no escape character. */
  public static final char NONE = 0;

  /** Whether the first line of each file names the columns. */
  public enum Header {
    PRESENT,
    ABSENT,
    /** None is written, and a first line that looks like one is refused. */
    UNSTATED
  }

  /** Commas and line feeds, with no way to protect either. */
  public static Builder delimited() {
    return new AutoValue_TextFormat.Builder()
        .fieldSeparator(',')
        .recordSeparator('\n')
        .quote(NONE)
        .escape(NONE)
        .quoteAll(false)
        .quotesHideNull(false)
        .databaseSpelling(false)
        .spaceAfterSeparator(false)
        .titleRecords(0)
        .separatorStated(false)
        .escapeStated(false)
        .escapesLineBreaks(false)
        .padsShortRecords(false)
        .backslashesDoubtful(false)
        .header(Header.UNSTATED);
  }

  /** RFC 4180's quoting, which can hold every value. */
  public static Builder csv() {
    return delimited().quote('"').escape('"').quotesHideNull(true);
  }

  public abstract char fieldSeparator();

  public abstract char recordSeparator();

  public abstract char quote();

  /** When it equals the quote, a quote is doubled and nothing else is escaped. */
  public abstract char escape();

  public abstract boolean quoteAll();

  /** Whether the null text is an ordinary value when it stands in quotes. */
  public abstract boolean quotesHideNull();

  /** The text for NULL in a text column. Empty means {@code null}. */
  public abstract Optional<String> nullString();

  public abstract Optional<String> nullNonString();

  public abstract Header header();

  /** Whether numbers and times are written as the database prints them, and not as Java does. */
  public abstract boolean databaseSpelling();

  /** Whether a space belongs to each field separator. */
  public abstract boolean spaceAfterSeparator();

  /** How many records stand above the header. */
  public abstract int titleRecords();

  /** Whether the user chose the field separator, which a Hive table must then have. */
  public abstract boolean separatorStated();

  public abstract boolean escapeStated();

  /**
   * Present for a Hive table's text, whose rules differ: every line is a row, this is NULL as it
   * stands in the file, only strings have escapes, and those of {@code n} and {@code r} are LF and
   * CR.
   */
  public abstract Optional<String> hiveNull();

  /** Whether LF and CR may be written as those escapes. */
  public abstract boolean escapesLineBreaks();

  /** Whether the fields that a record lacks at its end are NULL. */
  public abstract boolean padsShortRecords();

  /** Whether a backslash is refused, since it is not known whether it escapes. */
  public abstract boolean backslashesDoubtful();

  public abstract Builder toBuilder();

  /** Builds a {@link TextFormat}. */
  @AutoValue.Builder
  public abstract static class Builder {
    public abstract Builder fieldSeparator(char value);

    public abstract Builder recordSeparator(char value);

    public abstract Builder quote(char value);

    public abstract Builder escape(char value);

    public abstract Builder quoteAll(boolean value);

    abstract Builder quotesHideNull(boolean value);

    public abstract Builder nullString(String value);

    public abstract Builder nullNonString(String value);

    public abstract Builder header(Header value);

    public abstract Builder databaseSpelling(boolean value);

    public abstract Builder spaceAfterSeparator(boolean value);

    public abstract Builder titleRecords(int value);

    public abstract Builder separatorStated(boolean value);

    public abstract Builder escapeStated(boolean value);

    public abstract Builder hiveNull(String value);

    public abstract Builder escapesLineBreaks(boolean value);

    public abstract Builder padsShortRecords(boolean value);

    public abstract Builder backslashesDoubtful(boolean value);

    abstract TextFormat autoBuild();

    public final TextFormat build() {
      TextFormat format = autoBuild();
      char field = format.fieldSeparator();
      char record = format.recordSeparator();
      if (record > 127 || format.quote() > 127 || format.escape() > 127) {
        throw LadleException.usage("Only the field separator may be a character outside ASCII.");
      }
      String separators = "" + field + record + (record == '\n' ? "\r" : "");
      if (separators.lastIndexOf(field) > 0
          || (format.quote() != NONE && separators.indexOf(format.quote()) >= 0)
          || (format.escape() != NONE && separators.indexOf(format.escape()) >= 0)) {
        throw LadleException.usage(
            "The field separator, the line separator and the quote or escape character must all"
                + " differ.");
      }
      return format;
    }
  }
}
