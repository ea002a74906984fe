package io.ladle.cli;

import io.ladle.engine.LadleException;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Sqoop's tools and flags that Ladle does not have. They are refused by name, never ignored. */
final class Unsupported {
  private static final List<String> TOOLS =
      words(
          "import-all-tables eval create-hive-table codegen job merge metastore import-mainframe");

  private static final List<String> FLAG_FAMILIES =
      words("hive- hcatalog- hbase- accumulo- validat map-column- as-");

  private static final List<String> FLAGS =
      words(
          "connection-manager hadoop-mapred-home hadoop-home skip-dist-cache temporary-rootdir"
              + " relaxed-isolation metadata-transaction-isolation-level oracle-escaping-disabled"
              + " throw-on-error fetch-size inline-lob-limit direct-split-size mapreduce-job-name"
              + " exclude-tables boundary-query split-limit merge-key incremental check-column"
              + " last-value call update-key update-mode staging-table clear-staging-table"
              + " escape-mapping-column-names jar-file create-hive-table external-table-dir"
              + " create-hcatalog-table drop-and-create-hcatalog-table column-family"
              + " jt files archives tokenCacheFile");

  private Unsupported() {}

  private static List<String> words(String text) {
    return Arrays.asList(StringUtils.split(text));
  }

  static void refuseTool(String word) {
    if (TOOLS.contains(word)) {
      throw LadleException.usage("Ladle does not have Sqoop's tool " + word + ". See ladle help.");
    }
  }

  static void refuseFlag(String name) {
    if (FLAGS.contains(name) || FLAG_FAMILIES.stream().anyMatch(name::startsWith)) {
      throw LadleException.usage("Ladle does not support Sqoop's flag --" + name + ".");
    }
  }
}
