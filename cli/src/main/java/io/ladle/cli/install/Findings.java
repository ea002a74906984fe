package io.ladle.cli.install;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** What the doctor prints: a line for each check. */
public final class Findings {
  private static final String FAILED = "FAIL";

  private final Consumer<String> printer;
  private final Function<RuntimeException, String> wording;
  private final List<String> lines = new ArrayList<>();

  /** {@code wording} gives a failure's cause and remedy, with no secret in them. */
  public Findings(Consumer<String> printer, Function<RuntimeException, String> wording) {
    this.printer = printer;
    this.wording = wording;
  }

  /** Runs a check, which says what it found or else throws. Returns whether it held. */
  public boolean check(String subject, Supplier<String> check) {
    try {
      add("ok", subject, check.get());
      return true;
    } catch (RuntimeException e) {
      fail(subject, e);
      return false;
    }
  }

  public void fail(String subject, RuntimeException failure) {
    add(FAILED, subject, wording.apply(failure));
  }

  public void skip(String reason, String... subjects) {
    for (String subject : subjects) {
      add("skip", subject, reason);
    }
  }

  private void add(String verdict, String subject, String text) {
    addLine(String.format("%-4s  %-9s %s", verdict, subject, StringUtils.normalizeSpace(text)));
  }

  /** Takes one of the {@link #lines} of a doctor that ran elsewhere. */
  void addLine(String line) {
    lines.add(line);
    printer.accept(line);
  }

  List<String> lines() {
    return lines;
  }

  /** Returns the subjects of the checks that failed. */
  public List<String> failures() {
    return lines.stream()
        .filter(line -> line.startsWith(FAILED))
        .map(line -> StringUtils.split(line)[1])
        .collect(Collectors.toList());
  }
}
