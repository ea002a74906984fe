package io.ladle.sandbox.oozie;

import com.google.inject.Guice;
import org.apache.oozie.server.EmbeddedOozieServer;
import org.apache.oozie.server.guice.OozieGuiceModule;

/** Oozie's own Jetty server, set up by the folder in {@code oozie.config.dir}. */
public final class OozieServer {
  private OozieServer() {}

  /** Returns once the server takes requests, which Oozie's own main method never does. */
  public static void main(String[] args) throws Exception {
    EmbeddedOozieServer server =
        Guice.createInjector(new OozieGuiceModule()).getInstance(EmbeddedOozieServer.class);
    server.setup();
    server.start();
  }
}
