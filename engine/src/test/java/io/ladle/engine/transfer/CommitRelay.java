package io.ladle.engine.transfer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.ladle.testkit.TestDatabase;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/** Breaks the link at one commit. */
final class CommitRelay extends Relay {
  private static final Pattern COMMIT = Pattern.compile("(?i)commit(\0|$)(?<!autocommit)");

  private final AtomicInteger commitsLeft = new AtomicInteger();
  private volatile boolean delivers;
  private volatile boolean staysDown;
  private volatile boolean down;

  CommitRelay(TestDatabase real) throws IOException {
    super(real);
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

  @Override
  void carry(Socket client, Socket server) {
    AtomicBoolean cut = new AtomicBoolean();
    copy(client, server, request -> !down && (!breaksAt(request, cut) || delivers));
    copy(server, client, answer -> !cut.get());
  }

  private boolean breaksAt(ByteBuffer request, AtomicBoolean cut) {
    boolean breaks =
        COMMIT.matcher(ISO_8859_1.decode(request)).find() && commitsLeft.decrementAndGet() == 0;
    if (breaks) {
      cut.set(true);
      down = staysDown;
    }
    return breaks;
  }
}
