package io.ladle.cli.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.ladle.engine.LadleException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.URL;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.authentication.client.AuthenticatedURL;
import org.apache.hadoop.security.authentication.client.AuthenticationException;
import org.apache.hadoop.security.token.delegation.web.KerberosDelegationTokenAuthenticator;

/** Oozie's REST interface, called as Hadoop's current user. */
public final class OozieServer {
  private static final int CONNECT_MILLIS = 15_000;
  private static final int ANSWER_MILLIS = 120_000;
  private static final ObjectMapper JSON = new ObjectMapper();

  private final String address;
  private final AuthenticatedURL.Token token = new AuthenticatedURL.Token();

  public OozieServer(String url) {
    address = StringUtils.stripEnd(url.trim(), "/");
    if (!address.matches("https?://[^/@?#\\s]+(/[^?#\\s]*)?")) {
      // Not shown: it may hold a password.
      throw LadleException.usage("Oozie's URL is as in http://host:11000/oozie, with no login.");
    }
  }

  /** Whether a call failed because nothing listens at the address. */
  static boolean isDown(LadleException failure) {
    return ExceptionUtils.indexOfType(failure, ConnectException.class) >= 0;
  }

  String version() {
    return get("admin/build-version", "tell its version").path("buildVersion").asText();
  }

  /** Returns NORMAL, SAFEMODE or NOWEBSERVICE. */
  String mode() {
    return get("admin/status", "tell its status").path("systemMode").asText();
  }

  OozieSite site() {
    JsonNode settings = get("admin/configuration", "show its configuration");
    return new OozieSite(name -> settings.path(name).asText());
  }

  /** Returns the files that a launcher gets for this name, which is none if it is not known. */
  List<Path> sharelib(String name) {
    List<Path> files = new ArrayList<>();
    JsonNode found = get("admin/list_sharelib?lib=" + name, "list its sharelibs");
    for (JsonNode file : found.path("sharelib").path(0).path("files")) {
      files.add(new Path(StringUtils.substringBefore(file.asText(), "#")));
    }
    return files;
  }

  /** A highly available server passes this on to the others, and answers for each. */
  void reloadSharelibs() {
    JsonNode answer = get("admin/update_sharelib", "reload its sharelibs");
    for (JsonNode update : answer.findValues("sharelibUpdate")) {
      String status = update.path("status").asText();
      if (!status.equals("Successful")) {
        throw new LadleException(
            LadleException.Kind.RETRYABLE,
            "Oozie at " + update.path("host").asText() + " cannot reload its sharelibs: " + status,
            null,
            null);
      }
    }
  }

  /** Fails unless the workflow fits the server's schemas. */
  void validate(String workflow) {
    call("POST", "validate?file=workflow.xml&user=ladle", workflow, "accept the node");
  }

  /** Returns the id of the new job. */
  String start(String properties) {
    return call("POST", "jobs?action=start", properties, "start a workflow").path("id").asText();
  }

  JsonNode job(String id) {
    return get("job/" + id + "?show=info", "show " + id);
  }

  void kill(String id) {
    call("PUT", "job/" + id + "?action=kill", "", "kill " + id);
  }

  private JsonNode get(String resource, String attempt) {
    return call("GET", resource, "", attempt);
  }

  /** {@code attempt} reads like "reload its sharelibs". */
  private JsonNode call(String method, String resource, String xml, String attempt) {
    try {
      // Where there is no Kerberos, this authenticator names Hadoop's user, and not the JVM's.
      HttpURLConnection connection =
          new AuthenticatedURL(new KerberosDelegationTokenAuthenticator(), OozieServer::limitWaits)
              .openConnection(new URL(address + "/v2/" + resource), token);
      connection.setRequestMethod(method);
      if (!method.equals("GET")) {
        connection.setRequestProperty("Content-Type", "application/xml;charset=UTF-8");
        connection.setDoOutput(true);
        try (OutputStream body = connection.getOutputStream()) {
          body.write(xml.getBytes(UTF_8));
        }
      }
      if (connection.getResponseCode() / 100 != 2) {
        throw refusal(connection, attempt);
      }
      try (InputStream answer = connection.getInputStream()) {
        return JSON.readTree(answer);
      }
    } catch (JsonProcessingException | FileNotFoundException e) {
      throw LadleException.usage(
          "What answers at " + address + " is not Oozie, whose URL usually ends in /oozie.");
    } catch (IOException | AuthenticationException e) {
      Throwable root = ExceptionUtils.getRootCause(e);
      throw new LadleException(
          LadleException.Kind.RETRYABLE,
          String.format(
              "Cannot reach Oozie at %s: %s%s. Check the URL, that Oozie runs, and your Kerberos ticket if it needs one.",
              address,
              root instanceof UnknownHostException ? "unknown host " : "",
              StringUtils.removeEnd(LadleException.firstLine(root), ".")),
          null,
          e);
    }
  }

  private LadleException refusal(HttpURLConnection connection, String attempt) throws IOException {
    int status = connection.getResponseCode();
    String reason =
        StringUtils.defaultIfBlank(
            connection.getHeaderField("oozie-error-message"), "HTTP " + status);
    return LadleException.usage(
        "Oozie does not "
            + attempt
            + ": "
            + StringUtils.removeEnd(reason, ".")
            + (status == HttpURLConnection.HTTP_UNAUTHORIZED
                ? ". Run this as one of its administrators."
                : "."));
  }

  private static HttpURLConnection limitWaits(HttpURLConnection connection) {
    connection.setConnectTimeout(CONNECT_MILLIS);
    connection.setReadTimeout(ANSWER_MILLIS);
    return connection;
  }

  @Override
  public String toString() {
    return address;
  }
}
