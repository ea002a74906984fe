package io.ladle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.engine.LadleException;
import io.ladle.engine.plan.Login;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Walks every flag of Sqoop 1.4.7: each works, has nothing to do, or is refused with advice. */
class SqoopFlagsTest {
  private static final String COMMON =
      """
      connect driver connection-manager connection-param-file username password P password-file
      password-alias hadoop-mapred-home hadoop-home skip-dist-cache temporary-rootdir
      relaxed-isolation metadata-transaction-isolation-level oracle-escaping-disabled throw-on-error
      verbose help D conf fs jt files libjars archives tokenCacheFile schema boolean-true-string
      boolean-false-string table-hints identity-insert non-resilient partitioned-access max-errors
      log-dir encoding ctrl-chars trunc-string crin-string ignore-zero
      """;
  private static final String FORMATS_AND_CODE =
      """
      fields-terminated-by lines-terminated-by enclosed-by optionally-enclosed-by escaped-by
      mysql-delimiters input-fields-terminated-by input-lines-terminated-by input-enclosed-by
      input-optionally-enclosed-by input-escaped-by null-string null-non-string input-null-string
      input-null-non-string escape-mapping-column-names outdir bindir package-name jar-file m
      num-mappers direct mapreduce-job-name hcatalog-table hcatalog-database hcatalog-partition-keys
      hcatalog-partition-values hcatalog-home hive-home hive-partition-key hive-partition-value
      map-column-hive
      """;
  private static final String ANY_IMPORT =
      """
      warehouse-dir as-textfile as-sequencefile as-avrodatafile as-parquetfile autoreset-to-one-mapper
      z compress compression-codec fetch-size inline-lob-limit direct-split-size hive-import
      hive-database hive-table hive-overwrite create-hive-table external-table-dir
      hive-drop-import-delims hive-delims-replacement create-hcatalog-table
      drop-and-create-hcatalog-table hcatalog-storage-stanza hbase-table column-family hbase-row-key
      hbase-create-table hbase-bulkload accumulo-table accumulo-column-family accumulo-row-key
      accumulo-visibility accumulo-create-table accumulo-batch-size accumulo-max-latency
      accumulo-zookeepers accumulo-instance accumulo-user accumulo-password
      """;
  private static final String ONE_TABLE =
      """
      table columns class-name map-column-java validate validator validation-threshold
      validation-failurehandler
      """;
  private static final Map<Tool, String> SQOOPS_FLAGS =
      Map.of(
          Tool.IMPORT,
          COMMON
              + FORMATS_AND_CODE
              + ANY_IMPORT
              + ONE_TABLE
              + "e query where target-dir delete-target-dir append split-by boundary-query split-limit"
              + " merge-key incremental check-column last-value",
          Tool.IMPORT_ALL_TABLES,
          COMMON + FORMATS_AND_CODE + ANY_IMPORT + "exclude-tables",
          Tool.EXPORT,
          COMMON
              + FORMATS_AND_CODE
              + ONE_TABLE
              + "call export-dir update-key update-mode staging-table clear-staging-table batch",
          Tool.CREATE_HIVE_TABLE,
          COMMON
              + "table hive-import hive-database hive-table hive-overwrite create-hive-table external-table-dir hive-partition-key hive-partition-value map-column-hive hive-home fields-terminated-by lines-terminated-by escaped-by",
          Tool.MERGE,
          "new-data onto target-dir merge-key class-name jar-file verbose help",
          Tool.JOB,
          "create exec show delete list meta-connect verbose help",
          Tool.EVAL,
          COMMON + "e query",
          Tool.LIST_TABLES,
          COMMON,
          Tool.LIST_DATABASES,
          COMMON);

  /** These change what is printed, spell out the default, or name a file that is not there. */
  private static final Set<Option> NOT_IN_A_PLAN =
      EnumSet.of(Option.VERBOSE, Option.HELP, Option.AS_TEXTFILE, Option.DIRECT, Option.HIVE_HOME);

  @Test
  void eachIsKnownToItsToolOrRefusedWithAdvice() {
    SQOOPS_FLAGS.forEach(
        (tool, flags) -> {
          for (String flag : StringUtils.split(flags)) {
            Optional<Option> option = Option.named(flag);
            if (option.isPresent()) {
              assertThat(option.get().group().appliesTo(tool)).as(tool + " " + flag).isTrue();
            } else if (GenericOption.named(flag).isEmpty()) {
              assertThat(new Shell().run(tool.word(), "--" + flag, "x").err())
                  .matches(
                      "ladle: Ladle does not have Sqoop's flag --" + flag + "\\. [A-Z].{20,}\n");
            }
          }
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"codegen", "metastore", "import-mainframe"})
  void everyOtherToolIsRefusedWithAdvice(String tool) {
    assertThat(new Shell().run(tool).err())
        .matches("ladle: Ladle does not have Sqoop's tool " + tool + "\\. [A-Z].{20,}\n");
  }

  @ParameterizedTest
  @EnumSource(names = {"IMPORT", "IMPORT_ALL_TABLES", "EXPORT"})
  void noneIsSilentlyIgnored(Tool tool) {
    Object without = outcomeOf(tool, List.of());
    assertThat(without).isNotInstanceOf(String.class);
    for (Option option : Option.values()) {
      if (option.group().appliesTo(tool) && !NOT_IN_A_PLAN.contains(option)) {
        String value = option.isSwitch() ? "true" : option == Option.CONNECT ? "jdbc:other" : "7";
        boolean changes = !outcomeOf(tool, List.of(option + "=" + value)).equals(without);
        assertThat(changes)
            .as(option.toString())
            .isEqualTo(!option.group().name().startsWith("IDLE"));
      }
    }
  }

  /** Returns the plan that the flags give, or else the warnings or the refusal. */
  private static Object outcomeOf(Tool tool, List<String> flags) {
    List<String> words = new ArrayList<>(flags);
    List<String> needed =
        switch (tool) {
          case IMPORT -> List.of("--connect=jdbc:x", "--table=t");
          case EXPORT -> List.of("--connect=jdbc:x", "--table=t", "--export-dir=d");
          default -> List.of("--connect=jdbc:x");
        };
    words.addAll(needed);
    List<String> warnings = new ArrayList<>();
    try {
      Arguments arguments = ArgumentParser.parse(tool, words, false, warning -> {});
      Configuration configuration = new Configuration(false);
      LoginOptions logins =
          new LoginOptions(
              arguments, configuration, Surroundings.shell(Map.of(), System.out, System.err));
      Login login = logins.resolve(new Secrets());
      Plans plans =
          new Plans(arguments, configuration, logins.resolveHive(new Secrets()), warnings::add);
      Object plan =
          switch (tool) {
            case IMPORT -> plans.importPlan(login);
            case EXPORT -> plans.exportPlan(login);
            default -> plans.importPlans(login, () -> List.of("t"));
          };
      return warnings.isEmpty() ? plan : warnings.toString();
    } catch (LadleException refusal) {
      return refusal.getMessage();
    }
  }
}
