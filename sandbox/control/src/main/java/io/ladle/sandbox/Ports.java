package io.ladle.sandbox;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Picks ports that must be named before their servers start. They lie below the range that the
 * system hands out, or one of the many sockets that Hadoop opens in the meantime could take one.
 */
final class Ports {
  private int next = ThreadLocalRandom.current().nextInt(20_000, 32_000);

  int free() throws IOException {
    while (true) {
      try (ServerSocket probe = new ServerSocket(next, 1, InetAddress.getLoopbackAddress())) {
        next++;
        return probe.getLocalPort();
      } catch (BindException taken) {
        next++;
      }
    }
  }
}
