package io.ladle.sandbox.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.ladle.sandbox.faults.Point.Event;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;

/** Carries a trial's database connections, and shows their traffic to a {@link Watch}. */
final class Relay implements AutoCloseable {
  private static final Pattern COMMIT = Pattern.compile("(?i)(?<![a-z_])commit(?![a-z_])");
  private static final int PIECE = 16 << 10;
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private final ServerSocket port = new ServerSocket(0, 50, LOOPBACK);
  private final List<CompletableFuture<?>> sessions = new CopyOnWriteArrayList<>();
  private volatile Watch watch;

  Relay(int serverPort) throws IOException {
    Threads.start(
        () -> {
          while (true) {
            Socket client = port.accept();
            sessions.add(Threads.start(() -> carry(client, serverPort)));
          }
        });
  }

  int port() {
    return port.getLocalPort();
  }

  /** Names the watch of the connections that are opened from now on. */
  void showTo(Watch next) {
    watch = next;
  }

  /** Waits until the server has closed every session, so that none can still commit. */
  void awaitIdle() throws Exception {
    for (CompletableFuture<?> session : sessions) {
      session.handle((value, failure) -> null).get(1, TimeUnit.MINUTES);
    }
    sessions.clear();
  }

  private Void carry(Socket client, int serverPort) throws IOException {
    try (client;
        Socket server = new Socket(LOOPBACK, serverPort)) {
      client.setTcpNoDelay(true);
      server.setTcpNoDelay(true);
      Link link = new Link(client, server, watch);
      Threads.start(link::requests);
      link.answers();
      return null;
    }
  }

  @Override
  public void close() throws IOException {
    port.close();
  }

  private static final class Link {
    private final Socket client;
    private final Socket server;
    private final Watch watch;
    private final AtomicLong answered = new AtomicLong();
    private volatile CompletableFuture<Void> arrival = new CompletableFuture<>();
    private volatile CompletableFuture<Void> release = CompletableFuture.completedFuture(null);

    Link(Socket client, Socket server, Watch watch) {
      this.client = client;
      this.server = server;
      this.watch = watch;
    }

    Void requests() throws IOException {
      try (client) {
        byte[] piece = new byte[PIECE];
        for (int length; (length = client.getInputStream().read(piece)) > 0; ) {
          answered.set(0);
          Gate.Call<Void> send = writing(server, piece, length);
          if (length < 200 && COMMIT.matcher(new String(piece, 0, length, ISO_8859_1)).find()) {
            commit(send);
          } else {
            watch.pass("request", server.getLocalPort(), send, Event.REQUEST);
          }
        }
        return null;
      } finally {
        release.complete(null);
        server.shutdownOutput();
      }
    }

    /** Holds the answer back, so that a fault can lose it. */
    private void commit(Gate.Call<Void> send) throws IOException {
      watch.commit(
          server.getLocalPort(),
          () -> {
            release = new CompletableFuture<>();
            arrival = new CompletableFuture<>();
            send.make();
            Threads.await(arrival, server.isClosed() ? 0 : 60_000);
            return null;
          });
      release.complete(null);
    }

    void answers() throws IOException {
      try {
        byte[] piece = new byte[PIECE];
        for (int length; (length = server.getInputStream().read(piece)) > 0; ) {
          arrival.complete(null);
          release.join();
          Gate.Call<Void> deliver = writing(client, piece, length);
          try {
            if (answered.getAndAdd(length) < PIECE) {
              deliver.make();
            } else {
              watch.pass("rows", server.getLocalPort(), deliver, Event.ROWS);
            }
          } catch (IOException lost) {
            // The rest is read and dropped: only its end says that the session is over.
            client.close();
          }
        }
      } finally {
        server.close();
        arrival.complete(null);
      }
    }

    private static Gate.Call<Void> writing(Socket socket, byte[] piece, int length) {
      return () -> {
        socket.getOutputStream().write(piece, 0, length);
        return null;
      };
    }
  }
}
