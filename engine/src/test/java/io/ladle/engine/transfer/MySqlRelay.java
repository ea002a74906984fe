package io.ladle.engine.transfer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.testkit.TestDatabase;
import java.io.EOFException;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.lang3.ArrayUtils;

/** Plays a broken link to MySQL, or a bad server. */
final class MySqlRelay extends Relay {
  private static final int COM_QUERY = 3;
  private static final int FILE_REQUEST = 0xfb;

  private final StringBuffer sentByClient = new StringBuffer();
  private volatile long bytesAllowed = Long.MAX_VALUE;
  private volatile String trigger;
  private volatile Path requestedFile;
  private volatile boolean askedForFile;

  MySqlRelay(TestDatabase real) throws IOException {
    super(real);
  }

  void cutAfterBytes(long bytesFromServer) {
    bytesAllowed = bytesFromServer;
  }

  /** Passes on the first query that holds these words, but not its answer. */
  void cutAfterQuery(String words) {
    trigger = "(?is).*\\b" + words + "\\b.*";
  }

  /** Answers the first query that holds these words by asking for a file, and then hangs up. */
  void answerWithFileRequest(String words, Path file) {
    cutAfterQuery(words);
    requestedFile = file;
  }

  boolean askedForFile() {
    return askedForFile;
  }

  String sentByClient() {
    return sentByClient.toString();
  }

  @Override
  void carry(Socket client, Socket server) {
    AtomicLong left = new AtomicLong(bytesAllowed);
    inBackground(() -> relayRequests(client, server));
    copy(server, client, answer -> left.getAndAdd(-answer.remaining()) > 0);
  }

  private Void relayRequests(Socket client, Socket server) throws IOException {
    try (client;
        server) {
      while (true) {
        byte[] packet = readPacket(client);
        boolean triggered =
            trigger != null
                && packet[3] == 0
                && packet[4] == COM_QUERY
                && new String(packet, ISO_8859_1).matches(trigger);
        if (triggered && requestedFile != null) {
          byte[] name = requestedFile.toString().getBytes(UTF_8);
          askedForFile = true;
          client
              .getOutputStream()
              .write(new byte[] {(byte) (name.length + 1), 0, 0, 1, (byte) FILE_REQUEST});
          client.getOutputStream().write(name);
          while (readPacket(client).length > 4) {
            Thread.onSpinWait();
          }
          return null;
        }
        if (triggered) {
          client.close();
        }
        server.getOutputStream().write(packet);
      }
    }
  }

  private byte[] readPacket(Socket client) throws IOException {
    byte[] header = client.getInputStream().readNBytes(4);
    if (header.length < 4) {
      throw new EOFException();
    }
    int length = ByteBuffer.wrap(header).order(ByteOrder.LITTLE_ENDIAN).getInt() & 0xff_ffff;
    byte[] packet = ArrayUtils.addAll(header, client.getInputStream().readNBytes(length));
    sentByClient.append(new String(packet, ISO_8859_1));
    return packet;
  }
}
