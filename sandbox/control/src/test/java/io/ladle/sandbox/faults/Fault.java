package io.ladle.sandbox.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.sandbox.faults.Point.Event;
import io.ladle.sandbox.faults.Trial.Store;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.apache.hadoop.fs.ContentSummary;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.protocol.HdfsConstants;

/** What can happen to a run. Each makes the attempts that it strikes, and reports their results. */
enum Fault {
  /** From one step on, every call fails, and the caller hears nothing. */
  STOP(0, Store.DISK) {
    @Override
    Watch strike(Trial trial, Point point, Random random) throws Exception {
      Watch watch = trial.watch(point, (self, session) -> self.die());
      Result result = trial.run(Round.STRUCK, watch, Trial.IMPATIENT);
      trial.report(Round.STRUCK, watch.struck().isPresent() ? Result.KILLED : result);
      return watch;
    }
  },

  /** The run that recovers from a stop is stopped too. */
  STOP_TWICE(17, Store.DISK, Store.HDFS) {
    @Override
    Watch strike(Trial trial, Point point, Random random) throws Exception {
      Watch first = STOP.strike(trial, point, random);
      trial.look();
      if (first.struck().isPresent()
          && !(trial.setup.job().addsAgain() && trial.job.isOver(Round.STRUCK))) {
        Point again = new Point(Event.STEP, 1 + random.nextInt(40), random.nextBoolean());
        trial.tell(
            "stopped again "
                + again
                + ": "
                + STOP.strike(trial, again, random).struck().orElse("no"));
      }
      return first;
    }
  },

  /** One step fails, or is made and loses its answer. The caller believes the exit status. */
  FAILED_CALL(18, Store.DISK, Store.HDFS) {
    @Override
    Watch strike(Trial trial, Point point, Random random) throws Exception {
      return runWith(
          trial,
          point,
          (watch, session) -> {
            throw new IOException("no answer");
          });
    }
  },

  /** A run hangs until a second has taken it for dead and finished, and then goes on. */
  STALL(14, Store.DISK, Store.HDFS) {
    @Override
    Watch strike(Trial trial, Point point, Random random) throws Exception {
      // An export's rival may wait for the rows that the first has locked.
      long millis = trial.setup.job().isExport() ? 1000 : 60_000;
      return withRival(
          trial,
          point,
          Trial.IMPATIENT,
          (watch, rival) ->
              watch.stallUntil(
                  Threads.start(
                      () -> {
                        Threads.await(rival, millis);
                        return null;
                      })));
    }
  },

  /** A second run starts when the first has reached a point, where it lingers. */
  TWO_AT_ONCE(14, Store.DISK, Store.HDFS, Store.FILE) {
    @Override
    Watch strike(Trial trial, Point point, Random random) throws Exception {
      long millis = random.nextBoolean() ? 0 : random.nextInt(1500);
      return withRival(trial, point, List.of(), (watch, rival) -> Threads.await(rival, millis));
    }
  },

  KILLED_CONNECTION(14, Store.DISK, Store.HDFS, Store.FILE) {
    @Override
    Watch strike(Trial trial, Point point, Random random) throws Exception {
      return runWith(trial, point, killingSession(trial));
    }
  },

  /** The same, to one of the connections that read a large table, in the middle of its rows. */
  KILLED_IN_MID_CHUNK(2, Store.DISK, Store.HDFS) {
    @Override
    Watch strike(Trial trial, Point point, Random random) throws Exception {
      Watch watch = trial.watch(point, killingSession(trial));
      Result result = trial.run(Round.STRUCK, watch, Trial.IMPATIENT);
      assertThat(result.status()).as("the run that lost a chunk").isZero();
      if (trial.setup.job().readsWholeTable()) {
        assertThat(result.err()).as("a parallel read").contains("its chunk was read again");
      }
      trial.report(Round.STRUCK, result);
      return watch;
    }
  },

  /** The quota on names or on space that holds the target and the state is full from a step on. */
  FULL_QUOTA(10, Store.HDFS) {
    @Override
    Watch strike(Trial trial, Point point, Random random) throws Exception {
      FileSystem admin = trial.suite.site.admin();
      Path root = trial.folder.root;
      boolean names = random.nextBoolean();
      trial.tell(names ? "quota on names" : "quota on space");
      Watch watch =
          runWith(
              trial,
              point,
              (self, session) -> {
                ContentSummary used = admin.getContentSummary(root);
                admin.setQuota(
                    root,
                    names ? used.getFileAndDirectoryCount() : HdfsConstants.QUOTA_DONT_SET,
                    names ? HdfsConstants.QUOTA_DONT_SET : Math.max(1, used.getLength()));
              });
      admin.setQuota(root, HdfsConstants.QUOTA_RESET, HdfsConstants.QUOTA_RESET);
      return watch;
    }

    @Override
    boolean hasStruck(Watch watch) {
      return watch.metQuota();
    }
  },

  /** A dead run's files fill the quota on names, and the next run must remove them all the same. */
  STOP_IN_FULL_QUOTA(2, Store.HDFS) {
    @Override
    Watch strike(Trial trial, Point point, Random random) throws Exception {
      Watch watch = STOP.strike(trial, point, random);
      List<String> staged = trial.folder.find(".*/_ladle-\\w+/[\\w-]+/rows-\\d+");
      assertThat(staged).isNotEmpty();
      FileSystem admin = trial.suite.site.admin();
      Path root = trial.folder.root;
      admin.setQuota(
          root,
          admin.getContentSummary(root).getFileAndDirectoryCount(),
          HdfsConstants.QUOTA_DONT_SET);
      trial.report(Round.STRUCK, trial.run(Round.STRUCK));
      admin.setQuota(root, HdfsConstants.QUOTA_RESET, HdfsConstants.QUOTA_RESET);
      assertThat(trial.folder.find(".*"))
          .as("what the dead run had staged")
          .doesNotContainAnyElementsOf(staged);
      return watch;
    }
  },

  KILL_9(5, Store.HDFS, Store.FILE) {
    @Override
    Watch strike(Trial trial, Point point, Random random) throws Exception {
      CompletableFuture<ProcessHandle> jvm = new CompletableFuture<>();
      int delay = point.event() == Event.REQUEST ? random.nextInt(100) : 0;
      Watch watch =
          trial.watch(
              point,
              (self, session) -> {
                if (delay == 0) {
                  kill(jvm.join());
                }
                CompletableFuture.delayedExecutor(delay, TimeUnit.MILLISECONDS)
                    .execute(jvm.join()::destroyForcibly);
              });
      RemoteGate.Server gate = trial.gateServer();
      gate.serve(watch);
      List<String> words = trial.commandLine(Round.STRUCK, gate.name(), List.of());
      Result result = trial.suite.runners.inOwnJvm(words, trial.password(), jvm::complete);
      trial.tell("in its own JVM: " + result);
      trial.report(Round.STRUCK, result);
      if (!result.equals(Result.KILLED)) {
        watch.missed();
      }
      return watch;
    }
  },

  /** The server crashes, and comes back a few seconds later. */
  DATABASE_RESTART(3, Store.DISK, Store.HDFS) {
    @Override
    Watch strike(Trial trial, Point point, Random random) throws Exception {
      return runWith(
          trial,
          point,
          (watch, session) -> {
            trial.restartServer();
            throw new IOException("down");
          });
    }
  },

  /** SIGKILL to a node's JVM, which YARN then starts again. The node names the run itself. */
  KILLED_LAUNCHER(1, Store.HDFS) {
    @Override
    Watch strike(Trial trial, Point point, Random random) throws Exception {
      RemoteGate.Server gate = trial.gateServer();
      Watch watch = trial.watch(point, (self, session) -> kill(gate.process()));
      gate.serve(watch);
      List<String> words = trial.commandLine(Round.STRUCK, gate.name(), Trial.IMPATIENT);
      int runId = words.indexOf("--run-id");
      words.subList(runId, runId + 2).clear();
      words.addAll(List.of("--password-file", trial.suite.passwordFile(trial.password())));
      Site.Workflow workflow = trial.suite.site.workflow(words, trial.suite.runners.library());
      Callable<Result> run =
          () -> {
            Map.Entry<Integer, String> end = workflow.run();
            Result result = new Result(end.getKey(), "", end.getValue());
            trial.tell("in Oozie: " + result);
            return result;
          };
      Result result = run.call();
      assertThat(result.status())
          .as("after the launcher's second start: %s", result)
          .isIn(0, Result.UNKNOWN);
      // That start was the rerun.
      Deque<Result> had = new ArrayDeque<>(List.of(result));
      trial.report(Round.STRUCK, Result.KILLED);
      trial.rerunBy(() -> had.isEmpty() ? run.call() : had.pop());
      return watch;
    }
  };

  /** How many of a hundred seeded runs it has. */
  final int share;

  final List<Store> stores;

  Fault(int share, Store... stores) {
    this.share = share;
    this.stores = List.of(stores);
  }

  /** Returns the watch of the run that it was meant for. */
  abstract Watch strike(Trial trial, Point point, Random random) throws Exception;

  boolean hasStruck(Watch watch) {
    return watch.struck().isPresent();
  }

  boolean suits(JobKind job) {
    return switch (this) {

      // The same --last-value twice asks for its rows twice, and there is no other window yet.
      case STALL, TWO_AT_ONCE -> !(job.isIncremental() && job.addsAgain());
      case KILLED_IN_MID_CHUNK, STOP_IN_FULL_QUOTA -> !job.isExport();
      // A node keeps its own watermark, and has no use for a value.
      case KILLED_LAUNCHER -> job.hasRunId() && !job.has("VALUE");
      default -> true;
    };
  }

  /** Returns the kind of event at which it strikes this time. */
  Event event(JobKind job, Store store, Random random) {
    boolean atCommit = random.nextBoolean() && job.isExport();
    return switch (this) {
      case KILLED_IN_MID_CHUNK -> Event.ROWS;
      case STOP_IN_FULL_QUOTA -> Event.STAGING;
      case KILLED_CONNECTION, DATABASE_RESTART -> atCommit ? Event.COMMIT : Event.REQUEST;
      default -> store == Store.FILE ? Event.REQUEST : Event.STEP;
    };
  }

  private static Watch runWith(Trial trial, Point point, Watch.Strike strike) throws Exception {
    Watch watch = trial.watch(point, strike);
    trial.report(Round.STRUCK, trial.run(Round.STRUCK, watch, Trial.IMPATIENT));
    return watch;
  }

  private static Watch.Strike killingSession(Trial trial) {
    return (watch, session) -> {
      trial.setup.database().killSession(session);
      throw new IOException("killed");
    };
  }

  private static Watch withRival(
      Trial trial,
      Point point,
      List<String> options,
      BiConsumer<Watch, CompletableFuture<?>> linger)
      throws Exception {
    Round round = trial.setup.job().addsAgain() ? Round.RIVAL : Round.STRUCK;
    CompletableFuture<Boolean> start = new CompletableFuture<>();
    CompletableFuture<?> rival =
        Threads.start(
            () -> {
              if (start.join()) {
                trial.report(round, trial.run(round, trial.watchWithNoFault(), options));
              }
              return null;
            });
    Watch watch =
        trial.watch(
            point,
            (self, session) -> {
              start.complete(true);
              linger.accept(self, rival);
            });
    try {
      trial.report(Round.STRUCK, trial.run(Round.STRUCK, watch, List.of()));
    } finally {
      start.complete(false);
      rival.join();
    }
    return watch;
  }

  private static void kill(ProcessHandle process) throws IOException {
    process.destroyForcibly();
    process.onExit().join();
    throw new IOException("killed");
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
