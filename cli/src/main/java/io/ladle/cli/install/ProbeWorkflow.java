package io.ladle.cli.install;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.text.StringEscapeUtils;

/** The XML of a workflow with one {@code <ladle>} node, which runs the doctor in a launcher. */
public final class ProbeWorkflow {
  static final String NODE = "doctor";

  private final StringBuilder properties = new StringBuilder();
  private final StringBuilder arguments = new StringBuilder(element("arg", "doctor"));
  private final Map<String, String> files = new TreeMap<>();
  private String credentials = "";

  static String smallest() {
    return new ProbeWorkflow().xml(Optional.empty(), "hdfs:///");
  }

  public void addArgument(String word) {
    arguments.append(element("arg", word));
  }

  public void addProperty(String name, String value) {
    properties.append(property(name, value));
  }

  /** Puts a file into the launcher's folder. */
  public void addFile(String name, String text) {
    files.put(name, text);
  }

  /**
   * A launcher has no Kerberos ticket, so Oozie must fetch it a token. Returns the URL that uses
   * that.
   */
  public String addCredentialFor(String hiveUrl) {
    Matcher principal = Pattern.compile("(.*);principal=([^;?#]+)(.*)").matcher(hiveUrl);
    if (!principal.matches()) {
      return hiveUrl;
    }
    credentials =
        "<credentials><credential name='hive' type='hive2'>"
            + property("hive2.jdbc.url", hiveUrl.replaceAll(";(principal|auth)=[^;?#]*|[?#].*", ""))
            + property("hive2.server.principal", principal.group(2))
            + "</credential></credentials>";
    return hiveUrl.contains(";auth=")
        ? hiveUrl
        : principal.replaceFirst("$1;auth=delegationToken$3");
  }

  Map<String, String> files() {
    return files;
  }

  String xml(Optional<String> resourceManager, String nameNode) {
    return "<workflow-app xmlns='uri:oozie:workflow:1.0' name='ladle-doctor'>"
        + credentials
        + ("<start to='" + NODE + "'/>")
        + ("<action name='" + NODE + (credentials.isEmpty() ? "'>" : "' cred='hive'>"))
        + "<ladle xmlns='uri:oozie:ladle-action:1.0'>"
        + resourceManager.map(address -> element("resource-manager", address)).orElse("")
        + element("name-node", nameNode)
        + (properties.length() == 0 ? "" : "<configuration>" + properties + "</configuration>")
        + arguments
        + files.keySet().stream().map(name -> element("file", name)).collect(Collectors.joining())
        + "</ladle><ok to='end'/><error to='fail'/></action>"
        + "<kill name='fail'><message>A check failed.</message></kill><end name='end'/></workflow-app>";
  }

  private static String property(String name, String value) {
    return "<property>" + element("name", name) + element("value", value) + "</property>";
  }

  /** Neither XML nor Oozie's expression language may read the text as its own. */
  private static String element(String name, String text) {
    return String.format(
        "<%1$s>%2$s</%1$s>", name, StringEscapeUtils.escapeXml10(text).replace("${", "${'$'}{"));
  }
}
