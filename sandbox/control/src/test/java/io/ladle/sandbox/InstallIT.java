package io.ladle.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.Isolated;

/** The administrator's commands, run as processes against HDFS and Oozie. */
@Isolated("It changes the sharelib")
@ExtendWith(Cluster.Shared.class)
class InstallIT {
  private static final Path ROOT = new Path(Sandbox.SHARELIB);

  private final Cluster cluster;
  private final Sandbox sandbox;
  private final FileSystem hdfs;
  private final Map<Path, Long> original;

  InstallIT(Cluster cluster) throws Exception {
    this.cluster = cluster;
    sandbox = cluster.sandbox();
    hdfs = sandbox.hdfs(Sandbox.HDFS_USER);
    original = listedTimes();
  }

  @AfterEach
  void theSharelibIsAsItWas() throws Exception {
    try (hdfs) {
      sandbox.oozie().updateShareLib();
      assertThat(listedTimes()).isEqualTo(original);
    }
  }

  @Test
  void afterAnUpgradeUnderAStrictUmaskTheDoctorFindsAllWell() throws Exception {
    // The same driver under another name, so that a file has to go.
    var driver = cluster.workspace().folder(Map.of()).resolve("newer-h2.jar");
    Files.copy(cluster.workspace().checkout().library("database", "h2"), driver);
    try {
      Command upgrade =
          ladle(
                  Sandbox.HDFS_USER,
                  "install-oozie",
                  "-Dfs.permissions.umask-mode=077",
                  "--drivers",
                  driver.toString())
              .succeeds();
      assertThat(upgrade.err()).contains("newer-h2.jar has the same driver", "Oozie has reloaded");
      assertThat(upgrade.out()).contains("ladle-action.jar").doesNotContain("<property>");
      Map<Path, Long> upgraded = listedTimes();
      assertThat(upgraded.keySet()).doesNotContainAnyElementsOf(original.keySet());
      for (Map.Entry<Path, Long> old : original.entrySet()) {
        assertThat(hdfs.getFileStatus(old.getKey()).getModificationTime())
            .isEqualTo(old.getValue());
      }

      assertThat(ladle(Sandbox.USER, "install-oozie").succeeds().err()).contains("up to date");
      assertThat(listedTimes()).isEqualTo(upgraded).hasSameSizeAs(original);

      Sandbox.Login login = sandbox.login();
      Command doctor =
          ladle(
              Sandbox.USER,
              "doctor",
              "--connect",
              login.url(),
              "--username",
              login.user(),
              "--password-file",
              Sandbox.PASSWORD_FILE);
      assertThat(doctor.succeeds().out().lines())
          .allMatch(line -> line.startsWith("ok"))
          .extracting(line -> line.split(" +")[1])
          .containsExactly(
              "Oozie",
              "<ladle>",
              "schema",
              "<sqoop>",
              "sharelib",
              "launcher",
              "driver",
              "database",
              "Hive");
    } finally {
      String inUse = folder().getParent().getName();
      for (FileStatus made :
          hdfs.listStatus(
              ROOT, path -> path.getName().startsWith("lib_") && !path.getName().equals(inUse))) {
        hdfs.delete(made.getPath(), true);
      }
    }
  }

  @Test
  void theDoctorReportsAMissingSharelibAndInstallingMendsIt() throws Exception {
    Path aside = new Path(cluster.newDirectory(), "ladle");
    hdfs.rename(folder(), aside);
    try {
      sandbox.oozie().updateShareLib();
      assertThat(ladle(Sandbox.USER, "doctor").endsWith(4).out())
          .containsPattern("FAIL +sharelib .*Run ladle install-oozie")
          .containsPattern("skip +launcher");
      assertThat(ladle(Sandbox.USER, "install-oozie").endsWith(4).err())
          .contains("Permission denied");
      ladle(Sandbox.HDFS_USER, "install-oozie").succeeds();
      assertThat(listedTimes()).containsKey(new Path(folder(), "ladle.jar"));
    } finally {
      hdfs.delete(folder(), true);
      hdfs.rename(aside, folder());
    }
  }

  @Test
  void anUpgradeDoesNotChangeWhoMayReadAnotherSharelib() throws Exception {
    Path root = cluster.newDirectory();
    Path closed = new Path(root, "lib_20200101000000/other/a.jar");
    cluster.write(closed, "code");
    cluster.write(new Path(root, "lib_20200101000000/ladle/ladle.jar"), "an older release");
    String group = UserGroupInformation.getCurrentUser().getPrimaryGroupName();
    hdfs.setOwner(closed.getParent(), Sandbox.HDFS_USER, group);
    hdfs.setPermission(closed.getParent(), new FsPermission("750"));

    Command upgrade =
        cluster
            .workspace()
            .shell(
                "unset OOZIE_URL; LADLE_CACHE_DIR= bin/ladle install-oozie --sharelib-root $1",
                root.toString());

    assertThat(upgrade.endsWith(2).err()).contains("other", "superuser");
    assertThat(cluster.names(root)).containsExactly("lib_20200101000000");
  }

  private Path folder() {
    return original.keySet().iterator().next().getParent();
  }

  /** Returns the files that Oozie gives a launcher, with the times that YARN then insists on. */
  private Map<Path, Long> listedTimes() throws Exception {
    Map<Path, Long> times = new HashMap<>();
    for (String word : sandbox.oozie().listShareLib("ladle").split("\\s+")) {
      if (word.startsWith("hdfs:")) {
        times.put(new Path(word), hdfs.getFileStatus(new Path(word)).getModificationTime());
      }
    }
    return times;
  }

  private Command ladle(String user, String... words) throws IOException {
    return cluster
        .workspace()
        .shell(
            "HADOOP_USER_NAME="
                + user
                + " LADLE_CACHE_DIR= LADLE_OPTS=-XX:TieredStopAtLevel=1 bin/ladle \"$@\"",
            words);
  }
}
