package io.ladle.engine.transfer;

import io.ladle.testkit.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.function.Predicate;

/** Stands between Ladle and a test's server, on loopback and with no TLS. */
abstract class Relay implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 10, InetAddress.getLoopbackAddress());
  private final TestDatabase database;

  Relay(TestDatabase real) throws IOException {
    int port = URI.create(real.url().substring("jdbc:".length())).getPort();
    database =
        real.at(
            real.url().replace(":" + port, ":" + listener.getLocalPort())
                + "?sslMode=DISABLED&allowPublicKeyRetrieval=true&sslmode=disable");
    inBackground(
        () -> {
          while (true) {
            carry(listener.accept(), new Socket(InetAddress.getLoopbackAddress(), port));
          }
        });
  }

  /** Starts the work of one connection, and does not wait for it. */
  abstract void carry(Socket client, Socket server);

  final TestDatabase database() {
    return database;
  }

  /** Passes pieces on in the background, and closes both ends at the first that must not pass. */
  static void copy(Socket from, Socket to, Predicate<ByteBuffer> passes) {
    inBackground(
        () -> {
          try (from;
              to) {
            byte[] piece = new byte[8192];
            for (int length;
                (length = from.getInputStream().read(piece)) > 0
                    && passes.test(ByteBuffer.wrap(piece, 0, length)); ) {
              to.getOutputStream().write(piece, 0, length);
            }
            return null;
          }
        });
  }

  /** The work ends with an exception when its socket is closed, which is its normal end. */
  static void inBackground(Callable<Void> work) {
    Thread thread = new Thread(new FutureTask<>(work));
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public final void close() throws IOException {
    listener.close();
  }
}
