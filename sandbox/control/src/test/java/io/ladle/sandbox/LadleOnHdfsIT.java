package io.ladle.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.AclStatus;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.AccessControlException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** {@code bin/ladle} in a shell that has the exports of {@code bin/sandbox env}. */
@ExtendWith(Cluster.Shared.class)
class LadleOnHdfsIT {
  private final Cluster cluster;

  LadleOnHdfsIT(Cluster cluster) {
    this.cluster = cluster;
  }

  @Test
  void importsAppendsAndExportsBack() throws Exception {
    Path parent = cluster.newDirectory();
    Path out = new Path(parent, "out");
    // With no scheme, so that only HADOOP_CONF_DIR can lead to HDFS.
    String dir = out.toUri().getPath();
    cluster.database().execute("CREATE TABLE orders_back LIKE orders");

    assertThat(ladle("import", "--table", "orders", "--where", "id < 4", "--target-dir", dir))
        .contains("Retrieved 3 records.");
    String first = cluster.text(out);
    assertThat(
            ladle(
                "import",
                "--table",
                "orders",
                "--where",
                "id >= 4",
                "--target-dir",
                dir,
                "--append"))
        .contains("Retrieved 5 records.");
    assertThat(ladle("export", "--table", "orders_back", "--export-dir", dir))
        .contains("Exported 8 records.");

    assertThat(first).startsWith("1,Corner Bakery,").hasLineCount(3);
    assertThat(cluster.text(out)).startsWith(first);
    assertThat(cluster.names(parent)).containsExactly("out");
    assertThat(cluster.names(out))
        .contains("_SUCCESS")
        .allMatch(name -> name.matches("_SUCCESS|part-m-\\d{5}"));
    assertThat(cluster.database().rows("SELECT * FROM orders_back ORDER BY id"))
        .hasSize(8)
        .isEqualTo(cluster.database().rows("SELECT * FROM orders ORDER BY id"));
  }

  @Test
  void replacingADirectoryKeepsItsRightsAndQuotaWhereTheParentIsNotWritable() throws Exception {
    Path out = new Path("/granted/out");
    try (FileSystem admin = cluster.sandbox().hdfs(Sandbox.HDFS_USER)) {
      admin.mkdirs(out);
      admin.setOwner(out, Sandbox.USER, "analysts");
      admin.setPermission(out, new FsPermission("750"));
      admin.modifyAclEntries(
          out, AclEntry.parseAclSpec("user:auditor:r-x,default:user:auditor:r-x", true));
      admin.setQuota(out, 100, 10L << 30);
    }
    cluster.write(new Path(out, "part-m-00007"), "old\n");
    cluster.write(new Path(out, "nested/file"), "old\n");
    AclStatus rights = cluster.hdfs().getAclStatus(out);
    assertThatThrownBy(() -> cluster.hdfs().mkdirs(new Path("/granted/sibling")))
        .isInstanceOf(AccessControlException.class);

    ladle(
        "import",
        "--table",
        "orders",
        "--columns",
        "id",
        "-m",
        "1",
        "--target-dir",
        "/granted/out",
        "--delete-target-dir");

    assertThat(cluster.names(out)).containsExactly("_SUCCESS", "part-m-00000");
    assertThat(cluster.text(out)).isEqualTo("1\n2\n3\n4\n5\n6\n7\n8\n");
    assertThat(cluster.hdfs().getAclStatus(out)).isEqualTo(rights);
    assertThat(cluster.hdfs().getFileStatus(out).getPermission().toOctal()).isEqualTo((short) 750);
    assertThat(cluster.hdfs().getQuotaUsage(out).getQuota()).isEqualTo(100);
    assertThat(cluster.hdfs().getQuotaUsage(out).getSpaceQuota()).isEqualTo(10L << 30);
    List<AclEntry> inherited =
        cluster.hdfs().getAclStatus(new Path(out, "part-m-00000")).getEntries();
    assertThat(inherited).contains(AclEntry.parseAclEntry("user:auditor:r-x", true));
  }

  private String ladle(String... arguments) throws Exception {
    return cluster
        .workspace()
        .shell(
            "bin/ladle \"$@\" --connect \"$SANDBOX_JDBC_URL\" --username \"$SANDBOX_DB_USER\""
                + " --password-file \"$SANDBOX_PASSWORD_FILE\"",
            arguments)
        .succeeds()
        .out();
  }
}
