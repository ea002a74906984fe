package io.ladle.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Takes examples out of the manual, so that the tests run what users copy. */
final class Docs {
  private Docs() {}

  /** Returns the page's block of XML that starts so. */
  static String snippet(String page, String start) throws IOException {
    String text = Files.readString(Path.of(System.getProperty("ladle.checkout"), "docs", page));
    int from = text.indexOf("```xml\n" + start);
    assertThat(from).as("%s in %s", start, page).isNotNegative();
    return text.substring(text.indexOf('\n', from) + 1, text.indexOf("\n```", from));
  }
}
