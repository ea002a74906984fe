package io.ladle.cli.install;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.testkit.Machine;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Layouts and drivers, on the local disk and with no server. InstallIT has HDFS and Oozie. */
class InstallerTest {
  private static final List<String> RELEASED =
      List.of("ladle.jar", "mysql-connector-j.jar", "postgresql.jar");

  @TempDir Path scratch;
  private Path root;
  private Path release;
  private final Configuration configuration = new Configuration();
  private final List<String> notes = new ArrayList<>();

  @BeforeEach
  void unpackRelease() throws IOException {
    root = scratch.resolve("share/lib");
    release = scratch.resolve("release");
    jar(release.resolve("sharelib/ladle.jar"), "code", "first");
    driver(release.resolve("sharelib/mysql-connector-j.jar"), "com.mysql.cj.jdbc.Driver");
    driver(release.resolve("sharelib/postgresql.jar"), "org.postgresql.Driver");
  }

  @Test
  void aRootWithNoDatedFolderGetsNoneAndEveryoneCanReadIt() throws IOException {
    configuration.set("fs.permissions.umask-mode", "077");
    install();
    assertThat(names(root)).containsExactly("ladle");
    assertThat(names(root.resolve("ladle"))).isEqualTo(RELEASED);
    for (Path folder : List.of(root.getParent(), root, root.resolve("ladle"))) {
      assertThat(mode(folder)).isEqualTo("rwxr-xr-x");
    }
    assertThat(mode(root.resolve("ladle/ladle.jar"))).isEqualTo("rw-r--r--");
  }

  @Test
  void theServersUserIsNotTakenForTheCommands() {
    configuration.set("oozie.service.WorkflowAppService.system.libpath", scratch + "/${user.name}");
    assertThatThrownBy(() -> installer().install(Optional.empty(), Optional.empty(), List.of()))
        .hasMessageContaining("--sharelib-root");
  }

  @Test
  void itGoesIntoTheFolderThatOozieReads() throws IOException {
    for (String name :
        List.of(
            "lib_20190101000000",
            "lib_20200101000000_copy",
            "lib_old",
            "launcher_20210101000000")) {
      Files.createDirectories(root.resolve(name));
    }
    install();
    assertThat(names(root.resolve("lib_20200101000000_copy/ladle"))).isEqualTo(RELEASED);
    assertThat(names(root)).hasSize(4);
  }

  @Test
  void aSecondRunOnlyMendsPermissions() throws IOException {
    install();
    Path added = driver(root.resolve("ladle/ojdbc8.jar"), "oracle.jdbc.OracleDriver");
    Files.setPosixFilePermissions(added, PosixFilePermissions.fromString("rw-------"));
    Map<Path, FileTime> before = times(root);
    install();
    assertThat(times(root)).isEqualTo(before);
    assertThat(mode(added)).isEqualTo("rw-r--r--");
  }

  @Test
  void aNewDriverIsAddedInPlace() throws IOException {
    install();
    Map<Path, FileTime> before = times(root);
    install(driver(scratch.resolve("ojdbc8.jar"), "oracle.jdbc.OracleDriver"));
    assertThat(times(root))
        .containsAllEntriesOf(before)
        .containsKey(root.resolve("ladle/ojdbc8.jar"))
        .hasSize(before.size() + 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {".", "lib_20200101000000", "lib_29990101000000"})
  void anUpgradeLeavesTheOldFilesAndCopiesTheOtherSharelibs(String folder) throws IOException {
    Path old = root.resolve(folder);
    Path others = jar(old.resolve("spark/jars/core.jar"), "code", "spark");
    Files.setPosixFilePermissions(others, PosixFilePermissions.fromString("rw-r-----"));
    install(driver(scratch.resolve("ojdbc8.jar"), "oracle.jdbc.OracleDriver"));
    Map<Path, FileTime> before = times(root);

    Path newer = jar(release.resolve("sharelib/ladle.jar"), "code", "later");
    install();
    assertThat(times(root)).containsAllEntriesOf(before);
    assertThat(newest().getFileName().toString()).matches("lib_\\d{14}").isGreaterThan(folder);
    assertThat(names(newest())).containsExactly("ladle", "spark");
    assertThat(names(newest().resolve("ladle"))).containsAll(RELEASED).contains("ojdbc8.jar");
    assertThat(newest().resolve("ladle/ladle.jar")).hasSameBinaryContentAs(newer);
    assertThat(newest().resolve("spark/jars/core.jar")).hasSameBinaryContentAs(others);
    assertThat(mode(newest().resolve("spark/jars/core.jar"))).isEqualTo("rw-r-----");
  }

  @Test
  void anUploadThatFailsLeavesNothing() throws IOException {
    install();
    Map<Path, FileTime> before = times(root);
    jar(release.resolve("sharelib/ladle.jar"), "code", "later");
    Path late = driver(scratch.resolve("ojdbc8.jar"), "oracle.jdbc.OracleDriver");
    // The note comes after the files were chosen, and before they are copied.
    Installer installer =
        new Installer(new Release(hadoop(release)), configuration, note -> late.toFile().delete());
    assertThatThrownBy(
            () ->
                installer.install(
                    Optional.empty(), Optional.of("file:" + root), List.of(late.toFile())))
        .hasMessageContainingAll("Cannot install", "ojdbc8.jar");
    assertThat(times(root)).isEqualTo(before);
    assertThat(names(root)).containsExactly("ladle");
  }

  @Test
  void whatAKilledUploadLeftGoesAfterADay() throws IOException {
    Files.createDirectories(root.resolve("_ladle-upload-running"));
    Files.setLastModifiedTime(
        Files.createDirectories(root.resolve("_ladle-upload-killed")),
        FileTime.from(Instant.now().minus(Duration.ofDays(2))));
    install();
    assertThat(names(root)).containsExactly("_ladle-upload-running", "ladle");
  }

  @Test
  void addedDriversOutliveAnUpgradeOfOozie() throws IOException {
    driver(root.resolve("lib_20200101000000/ladle/ojdbc8.jar"), "oracle.jdbc.OracleDriver");
    Files.createDirectories(root.resolve("lib_20210101000000/oozie"));
    install();
    assertThat(names(root.resolve("lib_20210101000000/ladle")))
        .containsAll(RELEASED)
        .contains("ojdbc8.jar");
  }

  @Test
  void onlyDatabaseDriversThatLadleLacksComeFromSqoop() throws IOException {
    Path sqoop = root.resolve("sqoop");
    driver(sqoop.resolve("db2jcc4.jar"), "com.ibm.db2.jcc.DB2Driver");
    jar(sqoop.resolve("db2jcc_license_cu.jar"), "licence", "");
    try (InputStream code = getClass().getResourceAsStream("/org/mariadb/jdbc/Driver.class")) {
      jar(
          sqoop.resolve("no-service-file.jar"),
          "org/mariadb/jdbc/Driver.class",
          new String(code.readAllBytes(), ISO_8859_1));
    }
    driver(
        sqoop.resolve("mysql-connector-java-5.1.49.jar"),
        "com.mysql.jdbc.Driver\ncom.mysql.fabric.jdbc.FabricMySQLDriver");
    driver(sqoop.resolve("postgresql-9.4.jar"), "# The driver\norg.postgresql.Driver");
    driver(sqoop.resolve("hive-jdbc.jar"), "org.apache.hive.jdbc.HiveDriver");
    driver(sqoop.resolve("derby.jar"), "org.apache.derby.jdbc.AutoloadedDriver");
    jar(
        sqoop.resolve("phoenix-client.jar"),
        "META-INF/services/java.sql.Driver",
        "a.Driver",
        "org/apache/hadoop/fs/Path.class",
        "");
    jar(sqoop.resolve("sqoop-1.4.7.jar"), "org/apache/sqoop/ProgramDriver.class", "");
    Files.writeString(sqoop.resolve("empty.jar"), "");
    install();
    assertThat(names(root.resolve("ladle")))
        .containsExactly(
            "db2jcc4.jar",
            "db2jcc_license_cu.jar",
            "ladle.jar",
            "mysql-connector-j.jar",
            "no-service-file.jar",
            "postgresql.jar");
    assertThat(notes)
        .contains(
            "Leaving out mysql-connector-java-5.1.49.jar: mysql-connector-j.jar has the same driver.");
  }

  @Test
  void aGivenDriverReplacesLadlesForGood() throws IOException {
    install();
    Path postgres = driver(scratch.resolve("postgresql.jar"), "org.postgresql.Driver # patched");
    install(postgres, driver(scratch.resolve("mysql-5.1.jar"), "com.mysql.jdbc.Driver"));
    jar(release.resolve("sharelib/ladle.jar"), "code", "later");
    install();
    assertThat(names(newest().resolve("ladle")))
        .containsExactly("ladle.jar", "mysql-5.1.jar", "site-postgresql.jar");
    assertThat(newest().resolve("ladle/site-postgresql.jar")).hasSameBinaryContentAs(postgres);
  }

  @Test
  void badDriversAreRefusedBeforeAnyChange() throws IOException {
    Path page = Files.writeString(scratch.resolve("ojdbc.jar"), "<html>Please log in</html>");
    assertThatThrownBy(() -> install(page)).hasMessageContaining("ojdbc.jar is not a jar");
    Path one = driver(scratch.resolve("ojdbc8.jar"), "oracle.jdbc.OracleDriver");
    Path two = driver(scratch.resolve("ojdbc11.jar"), "oracle.jdbc.OracleDriver");
    assertThatThrownBy(() -> install(one, two)).hasMessageContaining("Give one of them");
    assertThat(root).doesNotExist();
  }

  @Test
  void aMappingFileIsLeftToTheSite() throws IOException {
    Path oracle = driver(scratch.resolve("drivers/ojdbc8-21.jar"), "oracle.jdbc.OracleDriver");
    Path mapping =
        Files.writeString(
            scratch.resolve("mapping"), "oozie.sqoop=/absent," + oracle + "#ojdbc.jar\n");
    configuration.set("oozie.service.ShareLibService.mapping.file", mapping.toString());
    String step = install().get(0);
    assertThat(install().get(0))
        .isEqualTo(step)
        .contains(mapping.toString(), "run this command again");
    assertThat(names(root)).hasSize(1);
    Path folder = root.resolve(names(root).get(0));
    assertThat(step).endsWith("\noozie.ladle=file:" + folder);
    assertThat(names(folder)).containsAll(RELEASED).contains("ojdbc.jar");

    Files.writeString(mapping, StringUtils.substringAfterLast(step, "\n"));
    assertThat(install()).noneMatch(remaining -> remaining.contains("mapping"));
    Map<Path, FileTime> before = times(root);
    jar(release.resolve("sharelib/ladle.jar"), "code", "later");
    assertThat(install().get(0)).contains("oozie.ladle=").isNotEqualTo(step);
    assertThat(times(root)).containsAllEntriesOf(before).hasSize(2 * before.size());
  }

  @Test
  void theLinesKeepTheSitesListsAndPutLadleLast() {
    configuration.set(OozieSite.EXECUTORS_PROPERTY, "\n  a.Email,\n  b.Sqoop\n");
    configuration.set(OozieSite.SCHEMAS_PROPERTY, "r&d.xsd");
    assertThat(String.join("\n", install()))
        .contains(
            "<value>a.Email,b.Sqoop," + OozieSite.EXECUTORS + "</value>",
            "<value>r&amp;d.xsd,ladle-action-1.0.xsd</value>",
            release + "/oozie/ladle-action.jar");
  }

  @Test
  void itNeverGuessesWhereTheSharelibGoes() {
    assertThatThrownBy(() -> installer().install(Optional.empty(), Optional.empty(), List.of()))
        .hasMessageContainingAll("--oozie-url", "--sharelib-root");
    assertThatThrownBy(
            () -> installer().install(Optional.empty(), Optional.of(root.toString()), List.of()))
        .hasMessageContaining("HADOOP_CONF_DIR");
    assertThat(root).doesNotExist();
  }

  @Test
  void aServerThatDoesNotRunYetNeedsTheRoot() throws IOException {
    Optional<OozieServer> server =
        Optional.of(new OozieServer("http://127.0.0.1:" + Machine.freePort() + "/oozie"));
    assertThatThrownBy(() -> installer().install(server, Optional.empty(), List.of()))
        .hasMessageContaining("Cannot reach Oozie");
    assertThat(installer().install(server, Optional.of("file:" + root), List.of()))
        .contains("Start or restart Oozie.");
    assertThat(names(root.resolve("ladle"))).isEqualTo(RELEASED);
  }

  private Installer installer() {
    return new Installer(new Release(hadoop(release)), configuration, notes::add);
  }

  private List<String> install(Path... drivers) {
    return installer()
        .install(
            Optional.empty(),
            Optional.of("file:" + root),
            Stream.of(drivers).map(Path::toFile).toList());
  }

  private Path newest() {
    return root.resolve(
        Collections.max(names(root).stream().filter(name -> name.startsWith("lib_")).toList()));
  }

  private static org.apache.hadoop.fs.Path hadoop(Path path) {
    return new org.apache.hadoop.fs.Path("file:" + path);
  }

  private static List<String> names(Path folder) {
    return Stream.of(folder.toFile().list()).sorted().toList();
  }

  private static String mode(Path path) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
  }

  private static Map<Path, FileTime> times(Path folder) throws IOException {
    Map<Path, FileTime> times = new TreeMap<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        times.put(file, Files.getLastModifiedTime(file));
      }
    }
    return times;
  }

  private static Path driver(Path file, String classes) throws IOException {
    return jar(file, "META-INF/services/java.sql.Driver", classes);
  }

  private static Path jar(Path file, String... namesAndContents) throws IOException {
    Files.createDirectories(file.getParent());
    try (ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(file))) {
      for (int i = 0; i < namesAndContents.length; i += 2) {
        jar.putNextEntry(new ZipEntry(namesAndContents[i]));
        jar.write(namesAndContents[i + 1].getBytes(ISO_8859_1));
      }
    }
    return file;
  }
}
