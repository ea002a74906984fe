package io.ladle.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A launcher has the sharelib ahead of Hadoop's jars, and in any order among other sharelibs'. */
class SharelibContentsIT {
  private static final Path ROOT = Path.of(System.getProperty("ladle.checkout"));
  private static final List<File> JARS =
      List.of(ROOT.resolve("sharelib/target/ladle/sharelib").toFile().listFiles());

  /** What no code looks up, and the list of drivers, of which Java reads every copy. */
  private static final Predicate<String> HIDES_NOTHING =
      Pattern.compile(
              ".*/|(.*/)?(MANIFEST\\.MF|INDEX\\.LIST|module-info\\.class|jpms\\.args|DEPENDENCIES|README|INFO_(BIN|SRC))"
                  + "|(META-INF/.*)?(LICENSE|NOTICE)(\\.txt)?|META-INF/maven/.*"
                  + "|META-INF/services/java\\.sql\\.Driver")
          .asMatchPredicate();

  @Test
  void takesAtMost60Megabytes() {
    assertThat(JARS).extracting(File::getName).contains("ladle.jar");
    assertThat(JARS.stream().mapToLong(File::length).sum()).isLessThanOrEqualTo(60_000_000);
  }

  /** This holds for every version of those jars, where the next test knows one. */
  @Test
  void everyClassAndResourceIsNamedAfterLadleOrItsDriver() throws IOException {
    Predicate<String> own =
        Pattern.compile(
                "(META-INF/(versions/\\d+|services)/)?(io.ladle|com.mysql|org.mariadb|org.postgresql)[./].*")
            .asMatchPredicate();
    assertThat(entries(JARS).stream().filter(own.negate()))
        .as("MariaDB's driver has these at its top")
        .containsExactlyInAnyOrder(
            "deprecated.properties", "driver.properties", "mariadb.properties");
  }

  /** The class paths of Oozie and Hive stand for the sharelibs oozie and hive2. */
  @ParameterizedTest
  @CsvSource({
    "hadoop, core-default.xml",
    "oozie, org/apache/oozie/action/hadoop/LauncherAM.class",
    "sqoop, org/apache/sqoop/Sqoop.class",
    "hive, org/apache/hive/service/rpc/thrift/TCLIService.class"
  })
  void hasNoEntryOrFileNameOfAnothers(String module, String knownEntry) throws IOException {
    List<File> others =
        new Checkout(ROOT, ROOT)
            .libraries(module).stream()
                .map(Path::toFile)
                .filter(jar -> jar.getName().endsWith(".jar"))
                // Oozie has this for its own database, and gives it to no launcher.
                .filter(jar -> !jar.getName().startsWith("postgresql-"))
                .toList();
    Set<String> shared = entries(others);
    assertThat(shared.contains(knownEntry)).as(knownEntry).isTrue();
    shared.retainAll(entries(JARS));
    assertThat(shared).isEmpty();
    assertThat(JARS)
        .extracting(File::getName)
        .doesNotContainAnyElementsOf(others.stream().map(File::getName).toList());
  }

  private static Set<String> entries(List<File> jars) throws IOException {
    Set<String> names = new HashSet<>();
    for (File file : jars) {
      try (ZipFile jar = new ZipFile(file)) {
        jar.stream().map(ZipEntry::getName).filter(HIDES_NOTHING.negate()).forEach(names::add);
      }
    }
    return names;
  }
}
