package io.ladle.engine.fs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BeatingLeaseTest {
  @TempDir File scratch;

  @Test
  void ofTwoThatFindItsHolderDeadTogetherOneGetsIt() throws Exception {
    Path file = new Path(new File(scratch, "lease").toURI());
    Configuration configuration = new Configuration(false);
    configuration.set("ladle.lease.silence", "2s");
    new LocalDisk(configuration).create(file).close();
    CyclicBarrier bothHaveDecided = new CyclicBarrier(2);
    Supplier<Optional<Lease>> taking =
        () -> {
          try {
            return BeatingLease.take(new MeetingDisk(configuration, bothHaveDecided), file);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };

    CompletableFuture<Optional<Lease>> rival =
        CompletableFuture.supplyAsync(taking, work -> new Thread(work).start());
    List<Lease> taken = Stream.of(taking.get(), rival.join()).flatMap(Optional::stream).toList();

    assertThat(taken).hasSize(1);
    taken.get(0).verify();
    taken.get(0).close();
    assertThat(scratch).isEmptyDirectory();
  }

  /** Holds back its first change of a time until the rival is about to make its own. */
  private static final class MeetingDisk extends LocalDisk {
    private final CyclicBarrier meeting;
    private boolean met;

    MeetingDisk(Configuration configuration, CyclicBarrier meeting) throws IOException {
      super(configuration);
      this.meeting = meeting;
    }

    @Override
    public void setTimes(Path file, long modified, long accessed) throws IOException {
      if (!met) {
        met = true;
        assertThatCode(() -> meeting.await(1, TimeUnit.MINUTES)).doesNotThrowAnyException();
      }
      synchronized (meeting) {
        super.setTimes(file, modified, accessed);
      }
    }
  }
}
