package io.ladle.bench;

import java.util.Map;

/** A workflow of one node, and who runs that node. */
enum Workflow {
  // Hadoop's own class, which prints one line: there is not even a jar to fetch.
  EMPTY(
      Tool.NONE,
      "`<java>`",
      "<java><main-class>org.apache.hadoop.util.PlatformName</main-class></java>"),
  LADLE_NODE(
      Tool.LADLE,
      "`<ladle>`",
      """
      <ladle xmlns="uri:oozie:ladle-action:1.0">
        <import>
          <connect>${jdbcUrl}</connect>
          <username>${dbUser}</username>
          <password-file>${passwordFile}</password-file>
          <table>${table}</table>
          <target-dir>${targetDir}</target-dir>
        </import>
      </ladle>
      """),
  LADLE_ONE_MAPPER(Tool.LADLE, 1),
  SQOOP_ONE_MAPPER(Tool.SQOOP, 1),
  LADLE_FOUR_MAPPERS(Tool.LADLE, 4),
  SQOOP_FOUR_MAPPERS(Tool.SQOOP, 4);

  enum Tool {
    NONE("empty launcher"),
    LADLE("Ladle"),
    SQOOP("Sqoop");

    final String title;

    Tool(String title) {
      this.title = title;
    }

    Map<String, String> jobProperties() {
      return this == SQOOP ? Map.of("ladle.sqoop-action", "stock") : Map.of();
    }
  }

  final Tool tool;
  final String node;
  private final String action;

  Workflow(Tool tool, int mappers) {
    this(
        tool,
        "`<sqoop>` `-m " + mappers + "`",
        """
        <sqoop xmlns="uri:oozie:sqoop-action:1.0">
          <command>import --connect ${jdbcUrl} --username ${dbUser} --password-file ${passwordFile} \
        --table ${table} --target-dir ${targetDir} -m %d</command>
        </sqoop>
        """
            .formatted(mappers));
  }

  Workflow(Tool tool, String node, String action) {
    this.tool = tool;
    this.node = node;
    this.action = action;
  }

  String xml() {
    return """
        <workflow-app xmlns="uri:oozie:workflow:1.0" name="benchmark">
          <global>
            <resource-manager>${resourceManager}</resource-manager>
            <name-node>${nameNode}</name-node>
          </global>
          <start to="step"/>
          <action name="step">%s<ok to="end"/><error to="fail"/></action>
          <kill name="fail"><message>${wf:errorMessage('step')}</message></kill>
          <end name="end"/>
        </workflow-app>
        """
        .formatted(action);
  }

  String title() {
    return tool.title + ", " + node;
  }
}
