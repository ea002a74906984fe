package io.ladle.sandbox.hive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.apache.derby.tools.ij;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hive.common.util.HiveVersionInfo;
import org.apache.hive.service.Service;
import org.apache.hive.service.cli.thrift.ThriftCLIService;
import org.apache.hive.service.server.HiveServer2;

/**
 * HiveServer2 with an empty metastore in memory. It is set up by {@code hive-site.xml}, and by
 * system properties with the names of Hive's settings.
 */
public final class HiveMain {
  private HiveMain() {}

  /**
   * Returns once the server takes connections. The arguments are files to wait for before the file
   * system is used.
   */
  public static void main(String[] args) throws Exception {
    // The metastore uses far more statements than the 100 that Derby keeps compiled.
    System.setProperty("derby.language.statementCacheSize", "2000");
    // It comes first, since it makes HiveConf read hiveserver2-site.xml.
    HiveServer2 server = new HiveServer2();
    HiveConf settings = new HiveConf();
    // Not in hive-site.xml, where Hadoop expands no system property for an impersonated user.
    String temporary = System.getProperty("java.io.tmpdir");
    settings.set("hadoop.tmp.dir", temporary);
    settings.set("mapreduce.jobtracker.staging.root.dir", temporary + "/staging");
    createMetastore(settings.get("javax.jdo.option.ConnectionURL"));
    for (String file : args) {
      while (!Files.exists(Paths.get(file))) {
        Thread.sleep(50);
      }
    }
    server.init(settings);
    bind(server, settings.get("hive.server2.thrift.bind.host"));
    server.start();
  }

  private static void createMetastore(String url) throws IOException, SQLException {
    // A patch release keeps the schema of its line.
    String line = HiveVersionInfo.getVersion().replaceFirst("\\d+$", "0");
    String schema = "/hive-schema-" + line + ".derby.sql";
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    try (Connection derby = DriverManager.getConnection(url);
        InputStream script = requireNonNull(HiveMain.class.getResourceAsStream(schema), schema)) {
      if (ij.runScript(derby, script, UTF_8.name(), log, UTF_8.name()) != 0) {
        throw new SQLException(schema + " failed:\n" + log.toString(UTF_8.name()));
      }
    }
  }

  /** Hive 3 reads its bind host but never stores it, and would listen on every interface. */
  private static void bind(HiveServer2 server, String host) throws ReflectiveOperationException {
    Field bindHost = ThriftCLIService.class.getDeclaredField("hiveHost");
    bindHost.setAccessible(true);
    for (Service service : server.getServices()) {
      if (service instanceof ThriftCLIService) {
        bindHost.set(service, host);
      }
    }
  }
}
