package io.ladle.cli.install;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/** An Oozie server's settings, and what Ladle needs in them. */
public final class OozieSite {
  public static final String EXECUTORS_PROPERTY =
      "oozie.service.ActionService.executor.ext.classes";
  public static final String SCHEMAS_PROPERTY = "oozie.service.SchemaService.wf.ext.schemas";
  static final String LADLE_EXECUTOR = "io.ladle.action.LadleActionExecutor";
  static final String SQOOP_EXECUTOR = "io.ladle.action.SqoopNodeExecutor";

  /** What Ladle adds to {@link #EXECUTORS_PROPERTY}. */
  public static final String EXECUTORS = LADLE_EXECUTOR + "," + SQOOP_EXECUTOR;

  /** What Ladle adds to {@link #SCHEMAS_PROPERTY}. */
  public static final String SCHEMAS = "ladle-action-1.0.xsd";

  private final Function<String, @Nullable String> settings;

  OozieSite(Function<String, @Nullable String> settings) {
    this.settings = settings;
  }

  Optional<String> sharelibRoot() {
    return value("oozie.service.WorkflowAppService.system.libpath");
  }

  Optional<String> mappingFile() {
    return value("oozie.service.ShareLibService.mapping.file");
  }

  /** Whether a node may leave the resource manager out. */
  boolean hasResourceManager() {
    return value("oozie.actions.default.resource-manager").isPresent()
        || value("oozie.actions.default.job-tracker").isPresent();
  }

  /** Of two executors for one type, the later has it. */
  List<String> executors() {
    return items(value(EXECUTORS_PROPERTY).orElse(""));
  }

  /** Returns the XML of the lists that lack something of Ladle's, with all that they have now. */
  List<String> missingLines() {
    List<String> lines = new ArrayList<>(completed(EXECUTORS_PROPERTY, EXECUTORS));
    lines.addAll(completed(SCHEMAS_PROPERTY, SCHEMAS));
    return lines;
  }

  private List<String> completed(String property, String ladles) {
    List<String> list = items(value(property).orElse(""));
    List<String> added = items(ladles);
    if (list.containsAll(added)) {
      return Collections.emptyList();
    }
    list.removeAll(added);
    list.addAll(added);
    return Arrays.asList(
        "<property>",
        "  <name>" + property + "</name>",
        "  <value>" + StringEscapeUtils.escapeXml10(String.join(",", list)) + "</value>",
        "</property>");
  }

  private Optional<String> value(String property) {
    return Optional.ofNullable(StringUtils.trimToNull(settings.apply(property)));
  }

  private static List<String> items(String list) {
    return new ArrayList<>(Arrays.asList(StringUtils.split(list, ", \t\r\n")));
  }
}
