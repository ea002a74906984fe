package io.ladle.sandbox.hive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.testkit.HiveServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each way of saying where HiveServer2 is. */
class AddressIT extends HiveFixture {
  private String line;

  @BeforeEach
  void forgetTheAddress() throws SQLException {
    createPeople();
    environment.remove("LADLE_HIVE_URL");
    line = "import --table people --hive-import --hive-database " + database;
  }

  private Path site(Map<String, Object> properties) throws IOException {
    Configuration site = new Configuration(false);
    properties.forEach((name, value) -> site.set(name, value.toString()));
    Path file = Files.createDirectories(scratch.resolve("hive/conf")).resolve("hive-site.xml");
    try (OutputStream out = Files.newOutputStream(file)) {
      site.writeXml(out);
    }
    return file;
  }

  @Test
  void aFlagAPropertyOrASiteFile() throws Exception {
    assertThat(refusal(2, line)).contains("not known", "--hive-url");
    Path site =
        site(
            Map.of(
                "hive.server2.thrift.bind.host",
                "127.0.0.1",
                "hive.server2.thrift.port",
                HiveServer.shared().port()));

    succeed(line + " --hive-url " + hive.url());
    succeed(line + " -Dhive2.jdbc.url=" + hive.url());
    succeed(line + " -conf " + site);
    succeed(line + " --hive-home " + scratch.resolve("hive"));
    environment.put("HIVE_CONF_DIR", site.getParent().toString());
    succeed(line);

    assertThat(inHive("people")).hasSize(10);
  }

  @Test
  void aSiteThatFindsItThroughZooKeeper() throws Exception {
    ZooKeeperServer server = new ZooKeeperServer(scratch.toFile(), scratch.toFile(), 2000);
    ServerCnxnFactory listener =
        ServerCnxnFactory.createFactory(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 10);
    listener.startup(server);
    try (ZooKeeper keeper =
        new ZooKeeper("127.0.0.1:" + listener.getLocalPort(), 30_000, event -> {})) {
      keeper.create(
          "/hiveserver2", new byte[0], ZooDefs.Ids.OPEN_ACL_UNSAFE, CreateMode.PERSISTENT);
      keeper.create(
          "/hiveserver2/one",
          ("127.0.0.1:" + HiveServer.shared().port()).getBytes(UTF_8),
          ZooDefs.Ids.OPEN_ACL_UNSAFE,
          CreateMode.EPHEMERAL);
      Path site =
          site(
              Map.of(
                  "hive.server2.support.dynamic.service.discovery",
                  true,
                  "hive.zookeeper.quorum",
                  "127.0.0.1",
                  "hive.zookeeper.client.port",
                  listener.getLocalPort()));

      succeed(line + " -conf " + site);
    } finally {
      listener.shutdown();
    }
    assertThat(inHive("people")).hasSize(2);
  }

  @Test
  void aServerThatIsNotThereIsNamedWithoutItsPassword() throws Exception {
    try (ServerSocket closing = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      line +=
          " --hive-url jdbc:hive2://127.0.0.1:" + closing.getLocalPort() + "/;password=very-secret";
    }

    Result result = run(line);

    assertThat(result.status()).isEqualTo(4);
    assertThat(result.err())
        .contains("Cannot connect to Hive at jdbc:hive2://127.0.0.1:", "Connection refused")
        .doesNotContain("very-secret");
  }
}
