package io.ladle.sandbox.host;

import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import javassist.ClassPool;
import javassist.CtClass;

/**
 * Binds to loopback every channel that asks for all interfaces. MapReduce's application master and
 * shuffle service ask for that, and have no setting to say otherwise.
 */
public final class LoopbackAgent {
  private static final String NET = "sun.nio.ch.Net";

  private LoopbackAgent() {}

  /** Any failure ends the JVM, before it can listen. */
  public static void premain(String arguments, Instrumentation jvm) throws Exception {
    ClassPool classes = new ClassPool(true);
    CtClass net = classes.get(NET);
    String[] parameters = {
      "java.net.ProtocolFamily", "java.io.FileDescriptor", "java.net.InetAddress", "int"
    };
    net.getDeclaredMethod("bind", classes.get(parameters))
        .insertBefore(
            "if ($3.isAnyLocalAddress()) $3 = java.net.InetAddress.getLoopbackAddress();");
    jvm.redefineClasses(new ClassDefinition(Class.forName(NET), net.toBytecode()));
  }
}
