package io.ladle.cli;

import java.io.File;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Finds HiveServer2's URL in whichever place it was given. */
final class HiveAddress {
  private static final String PROPERTY = "ladle.hive-url";

  /** Oozie copies it from the action's hive2 credential. */
  private static final String CREDENTIAL_URL = "hive2.jdbc.url";

  private static final String SITE = "hive-site.xml";
  private static final String SERVER = "hive.server2.";

  private HiveAddress() {}

  static Optional<String> of(
      Arguments arguments, Configuration configuration, Map<String, String> environment) {
    Optional<String> given =
        Stream.of(
                arguments.value(Option.HIVE_URL).orElse(null),
                environment.get("LADLE_HIVE_URL"),
                configuration.getTrimmed(PROPERTY),
                configuration.getTrimmed(CREDENTIAL_URL))
            .filter(StringUtils::isNotEmpty)
            .findFirst();
    if (given.isPresent()) {
      return given;
    }
    // A job-xml or -conf puts the site's properties among the run's own.
    Optional<String> configured = fromSite(configuration);
    if (configured.isPresent()) {
      return configured;
    }
    Configuration site = new Configuration(false);
    Optional<File> file =
        Stream.of(
                arguments.value(Option.HIVE_HOME).map(home -> home + "/conf").orElse(null),
                environment.get("HIVE_CONF_DIR"),
                environment.containsKey("HIVE_HOME")
                    ? environment.get("HIVE_HOME") + "/conf"
                    : null)
            .filter(Objects::nonNull)
            .map(folder -> new File(folder, SITE))
            .filter(File::isFile)
            .findFirst();
    if (file.isPresent()) {
      site.addResource(new Path(file.get().toURI()));
    } else {
      site.setClassLoader(configuration.getClassLoader());
      site.addResource(SITE);
    }
    return fromSite(site);
  }

  private static Optional<String> fromSite(Configuration site) {
    String quorum = site.getTrimmed("hive.zookeeper.quorum", "");
    if (site.getBoolean(SERVER + "support.dynamic.service.discovery", false) && !quorum.isEmpty()) {
      String port = ":" + site.getTrimmed("hive.zookeeper.client.port", "2181");
      return Optional.of(
          String.format(
              "jdbc:hive2://%s/;serviceDiscoveryMode=zooKeeper;zooKeeperNamespace=%s",
              Arrays.stream(StringUtils.split(quorum, ", "))
                  .map(host -> host.contains(":") ? host : host + port)
                  .collect(Collectors.joining(",")),
              site.getTrimmed(SERVER + "zookeeper.namespace", "hiveserver2")));
    }
    String host = site.getTrimmed(SERVER + "thrift.bind.host", "");
    if (host.isEmpty() || host.equals("0.0.0.0")) {
      return Optional.empty();
    }
    boolean http = site.getTrimmed(SERVER + "transport.mode", "binary").equalsIgnoreCase("http");
    String authentication = site.getTrimmed(SERVER + "authentication", "NONE");
    return Optional.of(
        String.format(
                "jdbc:hive2://%s:%s/",
                host,
                http
                    ? site.getTrimmed(SERVER + "thrift.http.port", "10001")
                    : site.getTrimmed(SERVER + "thrift.port", "10000"))
            + (http
                ? ";transportMode=http;httpPath="
                    + site.getTrimmed(SERVER + "thrift.http.path", "cliservice")
                : "")
            + (site.getBoolean(SERVER + "use.SSL", false) ? ";ssl=true" : "")
            + (authentication.equalsIgnoreCase("NOSASL") ? ";auth=noSasl" : "")
            + (authentication.equalsIgnoreCase("KERBEROS")
                ? ";principal=" + site.getTrimmed(SERVER + "authentication.kerberos.principal")
                : ""));
  }
}
