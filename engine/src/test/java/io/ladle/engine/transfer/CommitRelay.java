package io.ladle.engine.transfer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.ladle.testkit.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/** Stands between Ladle and a test's server, on loopback, and breaks the link at one commit. */
final class CommitRelay implements AutoCloseable {
  private static final Pattern COMMIT = Pattern.compile("(?i)commit(\0|$)(?<!autocommit)");

  private final ServerSocket listener = new ServerSocket(0, 10, InetAddress.getLoopbackAddress());
  private final TestDatabase database;
  private final AtomicInteger commitsLeft = new AtomicInteger();
  private volatile boolean delivers;
  private volatile boolean staysDown;
  private volatile boolean down;

  CommitRelay(TestDatabase real) throws IOException {
    int port = URI.create(real.url().substring("jdbc:".length())).getPort();
    database =
        real.at(
            real.url().replace(":" + port, ":" + listener.getLocalPort())
                + "?sslMode=DISABLED&allowPublicKeyRetrieval=true&sslmode=disable");
    inBackground(
        () -> {
          while (true) {
            Socket client = listener.accept();
            Socket server = new Socket(InetAddress.getLoopbackAddress(), port);
            AtomicBoolean cut = new AtomicBoolean();
            inBackground(() -> relayRequests(client, server, cut));
            inBackground(() -> relayAnswers(server, client, cut));
          }
        });
  }

  TestDatabase database() {
    return database;
  }

  /** The next commit gets no answer. If it is delivered, the server completes it first. */
  void breakCommit(boolean delivered, boolean untilMended) {
    delivers = delivered;
    staysDown = untilMended;
    commitsLeft.set(1);
  }

  void mend() {
    down = false;
  }

  private Void relayRequests(Socket client, Socket server, AtomicBoolean cut) throws IOException {
    try (client;
        server) {
      byte[] buffer = new byte[65_536];
      for (int read; (read = client.getInputStream().read(buffer)) > 0 && !down; ) {
        if (COMMIT.matcher(new String(buffer, 0, read, ISO_8859_1)).find()
            && commitsLeft.decrementAndGet() == 0) {
          cut.set(true);
          down = staysDown;
          if (!delivers) {
            break;
          }
        }
        server.getOutputStream().write(buffer, 0, read);
      }
      return null;
    }
  }

  private static Void relayAnswers(Socket server, Socket client, AtomicBoolean cut)
      throws IOException {
    try (server;
        client) {
      byte[] buffer = new byte[65_536];
      for (int read; (read = server.getInputStream().read(buffer)) > 0 && !cut.get(); ) {
        client.getOutputStream().write(buffer, 0, read);
      }
      return null;
    }
  }

  private static void inBackground(Callable<Void> work) {
    Thread thread = new Thread(new FutureTask<>(work));
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
