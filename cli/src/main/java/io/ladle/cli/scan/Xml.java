package io.ladle.cli.scan;

import io.ladle.engine.LadleException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** An element of Oozie's or Hadoop's XML, whose children are found in any namespace. */
final class Xml {
  private final Element element;

  private Xml(Element element) {
    this.element = element;
  }

  static Xml parse(byte[] content, String name) {
    try {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
      factory.setNamespaceAware(true);
      // As in Oozie, so that a file cannot have others read.
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      DocumentBuilder parser = factory.newDocumentBuilder();
      parser.setErrorHandler(new DefaultHandler());
      return new Xml(parser.parse(new ByteArrayInputStream(content)).getDocumentElement());
    } catch (SAXParseException e) {
      // The parser's own message may quote a password.
      throw LadleException.usage(
          name + " is not well-formed XML, at line " + e.getLineNumber() + ".");
    } catch (SAXException | IOException | ParserConfigurationException e) {
      throw LadleException.usage("Cannot parse " + name + ": " + LadleException.firstLine(e));
    }
  }

  String attribute(String name) {
    return element.getAttribute(name);
  }

  String text() {
    return element.getTextContent().trim();
  }

  /** Returns the elements at the end of a path such as {@code global/job-xml}. */
  List<Xml> all(String path) {
    String[] steps = path.split("/", 2);
    List<Xml> found = new ArrayList<>();
    for (Node child = element.getFirstChild(); child != null; child = child.getNextSibling()) {
      if (steps[0].equals(child.getLocalName())) {
        Xml match = new Xml((Element) child);
        found.addAll(steps.length == 1 ? Collections.singletonList(match) : match.all(steps[1]));
      }
    }
    return found;
  }

  List<String> texts(String path) {
    return all(path).stream().map(Xml::text).collect(Collectors.toList());
  }

  /** Returns those of the {@code <property>} elements at a path that have a value. */
  Map<String, String> properties(String path) {
    Map<String, String> properties = new LinkedHashMap<>();
    for (Xml property : all(path)) {
      for (String value : property.texts("value")) {
        property.texts("name").forEach(name -> properties.put(name, value));
      }
    }
    return properties;
  }
}
