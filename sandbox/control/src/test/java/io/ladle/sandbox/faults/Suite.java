package io.ladle.sandbox.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.engine.fs.LocalDisk;
import io.ladle.sandbox.faults.Point.Event;
import io.ladle.sandbox.faults.Trial.Store;
import io.ladle.testkit.Machine;
import io.ladle.testkit.TestDatabase;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/** Runs the cases of a {@link Schedule}, a few at a time. */
public final class Suite implements AutoCloseable {
  /** More than the cores, since a trial spends much of its time waiting for a lease. */
  private static final int LANES = 4;

  private static final int AIMS = 8;

  final Site site;
  final Runners runners;

  private final java.nio.file.Path scratch = Files.createTempDirectory("faults");
  private final List<Database> databases;
  private final Map<Store, FileSystem> systems;
  private final Path onHdfs;
  private final Map<Setup, Watch> rehearsals = new ConcurrentHashMap<>();
  private final AtomicInteger folders = new AtomicInteger();

  public Suite(Site site) throws Exception {
    this.site = site;
    Configuration settings = site.settings();
    runners = new Runners(settings, scratch);
    onHdfs = site.newDirectory();
    systems =
        Map.of(
            Store.HDFS, WatchedFileSystem.real(onHdfs.toUri().resolve("/"), settings),
            Store.DISK, WatchedFileSystem.real(URI.create("disk:///"), settings),
            Store.FILE, new LocalDisk(settings));
    databases = Database.startBoth();
  }

  public Scoreboard run(Schedule schedule) throws Exception {
    Scoreboard board = new Scoreboard();
    Map<Boolean, List<Case>> byRestart =
        schedule.cases(databases).stream()
            .collect(Collectors.partitioningBy(one -> one.fault() == Fault.DATABASE_RESTART));
    runSideBySide(byRestart.get(false).stream().map(List::of).toList(), board);
    // A restart would strike every other trial on its server too.
    runSideBySide(
        byRestart.get(true).stream()
            .collect(Collectors.groupingBy(one -> one.setup().database()))
            .values(),
        board);
    return board;
  }

  /** Returns what a writer records behind a table's lock and a row's, on each database. */
  public List<Double> waitsBehindLocks(Duration held) {
    return databases.stream()
        .flatMap(
            database ->
                Stream.<UnaryOperator<String>>of(
                        database::locking, "BEGIN; SELECT id FROM %s FOR UPDATE"::formatted)
                    .map(lock -> Threads.start(() -> waitBehind(database, lock, held))))
        .toList()
        .stream()
        .map(CompletableFuture::join)
        .toList();
  }

  private static double waitBehind(Database database, UnaryOperator<String> lock, Duration held)
      throws Exception {
    String name = database.borrow();
    try (Source source = new Source(database, name, Setup.Size.SMALL, true)) {
      try (TestDatabase holder = database.connect(name)) {
        holder.execute(lock.apply(source.table));
        Thread.sleep(held.toMillis());
      }
      source.stopWriter();
      return source.longestWait();
    } finally {
      database.giveBack(name);
    }
  }

  private void runSideBySide(Collection<List<Case>> series, Scoreboard board) {
    Queue<List<Case>> left = new ConcurrentLinkedQueue<>(series);
    Callable<Void> lane =
        () -> {
          for (List<Case> next; (next = left.poll()) != null; ) {
            for (Case one : next) {
              run(one, board);
            }
          }
          return null;
        };
    Stream.generate(() -> Threads.start(lane))
        .limit(LANES)
        .toList()
        .forEach(CompletableFuture::join);
  }

  private void run(Case one, Scoreboard board) throws Exception {
    if (one.share().isEmpty()) {
      int step = 1;
      while (attempt(one, new Point(Event.STEP, step, one.after()), board)) {
        step++;
      }
      return;
    }
    int events = one.event() == Event.ROWS ? 100 : rehearsal(one.setup()).count(one.event());
    int number = Math.min(events, 1 + (int) (one.share().getAsDouble() * events));
    // A run may have fewer events than its rehearsal, or need no more of a quota.
    for (int aim = 0; !attempt(one, new Point(one.event(), number, one.after()), board); aim++) {
      assertThat(aim).as("times that %s has missed", one.name()).isLessThan(AIMS);
      number = Math.max(1, number - (1 << aim));
    }
  }

  /** Counts the events of a run that meets no fault. */
  private Watch rehearsal(Setup setup) throws Exception {
    if (!rehearsals.containsKey(setup)) {
      try (Trial trial = new Trial(this, setup, setup.job().storeFor(Store.DISK))) {
        trial.prepare();
        Watch watch = trial.watchWithNoFault();
        Result result = trial.run(Round.STRUCK, watch, Trial.IMPATIENT);
        assertThat(result.status()).as("%s with no fault: %s", setup.job(), result).isZero();
        rehearsals.put(setup, watch);
      }
    }
    return rehearsals.get(setup);
  }

  /**
   * Returns whether the fault struck. If not, the run is checked all the same but does not count.
   */
  private boolean attempt(Case one, Point point, Scoreboard board) throws Exception {
    try (Trial trial = new Trial(this, one.setup(), one.store())) {
      // A sweep must end even if its job fails with no fault.
      boolean struck = one.share().isPresent();
      try {
        trial.prepare();
        Watch watch = one.fault().strike(trial, point, new Random(one.seed()));
        struck = one.fault().hasStruck(watch);
        trial.tell("struck " + point + ": " + watch.struck().orElse("no"));
        trial.converge();
        if (struck) {
          board.pass(one.fault(), trial);
        }
        return struck;
      } catch (Exception | AssertionError e) {
        board.fail(
            one.fault(),
            trial,
            "%s (%s, on %s)".formatted(one.name(), one.setup(), one.store()),
            e);
        return struck || one.share().isPresent();
      }
    }
  }

  Folder newFolder(Store store) throws IOException {
    FileSystem system = systems.get(store);
    Path parent = store == Store.HDFS ? onHdfs : system.makeQualified(new Path(scratch.toString()));
    return new Folder(system, new Path(parent, "trial-" + folders.incrementAndGet()));
  }

  String passwordFile(String password) throws IOException {
    Path file = new Path(onHdfs, "password-" + folders.incrementAndGet());
    try (OutputStream out =
        FileSystem.create(systems.get(Store.HDFS), file, new FsPermission("400"))) {
      out.write(password.getBytes(UTF_8));
    }
    return file.toString();
  }

  @Override
  public void close() throws IOException {
    databases.forEach(Database::close);
    systems.get(Store.HDFS).close();
    Machine.deleteTree(scratch);
  }
}
