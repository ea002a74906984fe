package io.ladle.sandbox.hadoop;

import org.apache.hadoop.yarn.server.nodemanager.Context;
import org.apache.hadoop.yarn.server.nodemanager.LocalDirsHandlerService;
import org.apache.hadoop.yarn.server.nodemanager.NodeManager;
import org.apache.hadoop.yarn.server.nodemanager.ResourceView;
import org.apache.hadoop.yarn.server.nodemanager.webapp.WebServer;
import org.apache.hadoop.yarn.server.security.ApplicationACLsManager;

/**
 * Has no web pages. Guice serves one set to a JVM, and these would replace the ResourceManager's.
 */
final class HeadlessNodeManager extends NodeManager {
  @Override
  protected WebServer createWebServer(
      Context context,
      ResourceView resources,
      ApplicationACLsManager acls,
      LocalDirsHandlerService directories) {
    return new WebServer(context, resources, acls, directories) {
      @Override
      protected void serviceStart() {}
    };
  }
}
