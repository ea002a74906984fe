package io.ladle;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.action.LauncherContract;
import io.ladle.cli.Option;
import io.ladle.cli.Tool;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** The node's elements and the flags are two spellings of one table. */
class NodeSchemaTest {
  /** A workflow is public, and has no terminal. */
  private static final Set<Option> NOT_IN_A_WORKFLOW =
      EnumSet.of(Option.PASSWORD, Option.PASSWORD_PROMPT, Option.HELP);

  @ParameterizedTest
  @EnumSource(
      names = {"IMPORT", "IMPORT_ALL_TABLES", "EXPORT", "CREATE_HIVE_TABLE", "MERGE", "EVAL"})
  void everyOptionThatDoesSomethingIsAnElement(Tool tool) throws Exception {
    Map<String, Boolean> switches = new TreeMap<>();
    for (Option option : Option.values()) {
      if (option.group().mattersTo(tool) && !NOT_IN_A_WORKFLOW.contains(option)) {
        switches.put(option.word(), option.isSwitch());
      }
    }
    assertThat(elementsOf(tool.name())).isEqualTo(switches);
  }

  private static Map<String, Boolean> elementsOf(String type) throws Exception {
    var schema =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(LauncherContract.class.getResourceAsStream("/ladle-action-1.0.xsd"));
    NodeList nodes =
        (NodeList)
            XPathFactory.newInstance()
                .newXPath()
                .evaluate("/*/*[@name='" + type + "']/*/*", schema, XPathConstants.NODESET);
    return IntStream.range(0, nodes.getLength())
        .mapToObj(i -> (Element) nodes.item(i))
        .collect(
            Collectors.toMap(
                e -> e.getAttribute("name"), e -> e.getAttribute("type").equals("ladle:SWITCH")));
  }
}
