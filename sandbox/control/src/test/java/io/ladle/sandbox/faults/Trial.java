package io.ladle.sandbox.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.testkit.PrivateServer;
import io.ladle.testkit.TestDatabase;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One job on one changing table: an earlier run, a fault, and what its user does next. */
final class Trial implements AutoCloseable {
  /** No heartbeat is waited for, which suits only a run that has no living rival. */
  static final List<String> IMPATIENT = List.of("-D", "ladle.lease.silence=1");

  private static final Pattern UNRESOLVED = Pattern.compile("(?m)^unresolved (\\S+): ");

  /** Where the target and the state are. */
  enum Store {
    HDFS,
    /** The local disk, with the leases that HDFS has. */
    DISK,
    /** The local disk as users have it, with the system's locks. No step is seen. */
    FILE
  }

  final Suite suite;
  final Setup setup;
  final Folder folder;
  final Source source;
  final Job job;

  private final String databaseName;
  private final Relay relay;
  private final Store store;
  private final List<Throwable> problems = new CopyOnWriteArrayList<>();
  private final List<String> story = new CopyOnWriteArrayList<>();
  private final Map<Round, List<Result>> results = new TreeMap<>();
  private volatile CompletableFuture<?> restart = CompletableFuture.completedFuture(null);
  private volatile int versionAtStart;
  private Callable<Result> rerun = () -> run(Round.STRUCK);
  private final RemoteGate.Server gateServer = new RemoteGate.Server();
  private boolean wasOver;

  Trial(Suite suite, Setup setup, Store store) throws Exception {
    this.suite = suite;
    this.setup = setup;
    this.store = store;
    folder = suite.newFolder(store);
    databaseName = setup.database().borrow();
    relay = new Relay(setup.database().server().port());
    boolean updates =
        setup.rowsChange() || setup.job() == JobKind.NEW || setup.job() == JobKind.REPLACE;
    source = new Source(setup.database(), databaseName, setup.size(), updates);
    job = setup.job().create(this);
  }

  /** Makes what is there before the fault, and starts the round that it strikes. */
  void prepare() throws Exception {
    if (!setup.isFirst() && setup.job() != JobKind.NEW && !setup.job().isExport()) {
      versionAtStart = source.version();
      finish(Round.EARLIER, run(Round.EARLIER));
    }
    source.awaitChange();
    versionAtStart = source.version();
  }

  /** Returns the last of the writer's transactions that the round under way must deliver. */
  int versionAtStart() {
    return versionAtStart;
  }

  TestDatabase connect() throws SQLException {
    return setup.database().connect(databaseName);
  }

  String password() {
    return setup.database().server().password();
  }

  /** Returns a watch for the next run, which also sees the connections opened from now on. */
  Watch watch(Point point, Watch.Strike strike) {
    Watch watch = new Watch(point, strike, job, problems);
    relay.showTo(watch);
    return watch;
  }

  /** Returns the way in for the runs of other JVMs. */
  RemoteGate.Server gateServer() {
    return gateServer;
  }

  Watch watchWithNoFault() {
    return watch(Point.NEVER, (watch, session) -> {});
  }

  /** {@code options} are generic ones. */
  synchronized List<String> commandLine(Round round, String gate, List<String> options)
      throws Exception {
    List<String> words = new ArrayList<>(job.command(round));
    words.addAll(1, options);
    words.addAll(1, generic(gate));
    words.addAll(List.of("--connect", setup.database().url(relay.port(), databaseName)));
    words.addAll(List.of("--username", PrivateServer.USER));
    if (setup.job().hasRunId()) {
      words.addAll(List.of("--run-id", round.name()));
    }
    return words;
  }

  private List<String> generic(String gate) {
    List<String> words = new ArrayList<>(List.of("-D", "ladle.state-dir=" + folder.path("state")));
    if (store != Store.FILE) {
      words.addAll(WatchedFileSystem.options(folder.root.toUri().getScheme(), gate));
    }
    return words;
  }

  Result run(Round round) throws Exception {
    return run(round, watchWithNoFault(), IMPATIENT);
  }

  Result run(Round round, Watch watch, List<String> options) throws Exception {
    String gate = UUID.randomUUID().toString();
    Result result = behind(gate, watch, commandLine(round, gate, options));
    tell(round + ": " + result);

    return result;
  }

  /** Runs the state tool, and returns what it prints. */
  String state(String... operands) {
    String gate = UUID.randomUUID().toString();
    List<String> words =
        Stream.of(List.of("state"), generic(gate), IMPATIENT, List.of(operands))
            .flatMap(List::stream)
            .toList();
    Result result = behind(gate, watchWithNoFault(), words);
    assertThat(result.status()).as("state %s: %s", List.of(operands), result).isZero();
    return result.out();
  }

  private Result behind(String gate, Watch watch, List<String> words) {
    WatchedFileSystem.GATES.put(gate, watch);
    try {
      return suite.runners.inProcess(words, password());
    } finally {
      WatchedFileSystem.GATES.remove(gate);
    }
  }

  /** Notes what the caller of a run under a fault has learnt. */
  synchronized void report(Round round, Result result) {
    results.computeIfAbsent(round, any -> new ArrayList<>()).add(result);
  }

  /** Replaces the way in which the struck round is run again. */
  void rerunBy(Callable<Result> way) {
    rerun = way;
  }

  void tell(String event) {
    story.add(event);
  }

  /** Returns once the server is down. */
  void restartServer() {
    PrivateServer server = setup.database().server();
    ProcessHandle old = server.process();
    source.expectRestart();
    restart =
        Threads.start(
            () -> {
              server.restart();
              return null;
            });
    old.onExit().join();
  }

  void awaitServer() {
    restart.join();
  }

  /** Looks at the target as it is left. */
  void look() throws Exception {
    awaitServer();
    relay.awaitIdle();
    synchronized (job) {
      job.look();
    }
    if (!problems.isEmpty()) {
      throw new AssertionError(problems.get(0).getMessage(), problems.get(0));
    }
  }

  /** Reruns what needs it, and checks the end. */
  void converge() throws Exception {
    look();
    Map<Round, Result> ends = new TreeMap<>();
    for (Map.Entry<Round, List<Result>> round : results.entrySet()) {
      ends.put(round.getKey(), complete(round.getKey(), round.getValue()));
    }
    for (Map.Entry<Round, Result> end : ends.entrySet()) {
      finish(end.getKey(), end.getValue());
    }
    source.stopWriter();
    if (job.needsClosing()) {
      versionAtStart = source.version();
      finish(Round.CLOSING, resolving(() -> run(Round.CLOSING)));
    }
    assertThat(folder.debris()).as("debris").isEmpty();
    assertThat(source.longestWait()).as("the writer's longest wait in ms").isLessThan(1000);
  }

  /** Does what the user of a round would, and returns the result that ends it. */
  private Result complete(Round round, List<Result> attempts) throws Exception {
    JobKind kind = setup.job();
    assertThat(attempts)
        .as("failures that Ladle did not expect")
        .noneMatch(any -> any.status() == Result.UNEXPECTED);
    Optional<Result> success =
        attempts.stream().filter(any -> any.status() == 0).reduce((a, b) -> b);
    boolean certain = attempts.stream().allMatch(Result::isCertain);
    if (kind.addsAgain() && success.isPresent()) {
      return success.get();
    }
    if (kind.addsAgain() && !certain && job.isOver(round)) {
      wasOver = true;
      return Result.SILENT;
    }
    if (success.isPresent() && certain) {
      // Before the rerun, which could hide a loss.
      finish(round, success.get());
    }
    Result result = resolving(round == Round.STRUCK ? rerun : () -> run(round));
    // With no run id, a new directory that has been published is not made a second time.
    boolean mayExist =
        (kind == JobKind.NEW || kind == JobKind.WATERMARK_WINDOWS)
            && (!certain || success.isPresent());
    return mayExist && result.status() == Result.USAGE && result.err().contains("already exists")
        ? Result.SILENT
        : result;
  }

  /** Runs a command and, if it asks for that, settles the outcome and runs it again. */
  private Result resolving(Callable<Result> command) throws Exception {
    Result result = command.call();
    if (result.status() != Result.UNKNOWN) {
      return result;
    }
    look();
    String shown = state("show");
    Matcher open = UNRESOLVED.matcher(shown);
    assertThat(open.find()).as("an unresolved run in: %s", shown).isTrue();
    boolean committed = job.hasCommitted(state("show", open.group(1)));
    tell(state("resolve", open.group(1), committed ? "--committed" : "--not-committed").strip());
    return command.call();
  }

  private void finish(Round round, Result result) throws Exception {
    look();
    assertThat(result.status()).as("the round %s: %s", round, result).isZero();
    synchronized (job) {
      job.finished(round, result);
    }
  }

  /** Whether a run with no run id was stopped when it had finished, and so was not repeated. */
  boolean wasOver() {
    return wasOver;
  }

  List<String> story() {
    return story;
  }

  @Override
  public void close() throws Exception {
    awaitServer();
    try (relay;
        gateServer;
        source) {
      job.close();
    }
    setup.database().giveBack(databaseName);
    folder.system.delete(folder.root, true);
  }
}
