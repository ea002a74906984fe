package io.ladle.bench;

import io.ladle.bench.Peer.Candidate;
import io.ladle.testkit.Machine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Has the tools take turns at one job, and checks what each run delivers. */
record Contest(String name, Transfer transfer, Workspace workspace, Meter meter) {
  private record Run(Candidate candidate, Usage usage, long bytes) {}

  private record Entrant(Peer peer, Candidate candidate, List<Run> runs) {
    Result result() {
      return new Result(
          peer.name(),
          candidate.settings(),
          runs.get(0).bytes(),
          runs.stream().map(Run::usage).toList());
    }
  }

  /** Returns a result for each peer that can do the job, in the order given. */
  List<Result> hold(List<Peer> peers, boolean warmUp, int rounds)
      throws IOException, InterruptedException, SQLException {
    List<Entrant> entrants = new ArrayList<>();
    for (Peer peer : peers) {
      Optional<Candidate> chosen =
          warmUp ? fastest(peer) : peer.candidates(transfer).stream().findFirst();
      chosen.ifPresent(candidate -> entrants.add(new Entrant(peer, candidate, new ArrayList<>())));
    }
    for (Turn<Entrant> turn : Turn.schedule(entrants, rounds)) {
      Entrant entrant = turn.entrant();
      entrant.runs().add(run(entrant.peer(), entrant.candidate(), "run " + turn.round()));
    }
    return entrants.stream().map(Entrant::result).toList();
  }

  private Optional<Candidate> fastest(Peer peer)
      throws IOException, InterruptedException, SQLException {
    List<Run> trials = new ArrayList<>();
    for (Candidate candidate : peer.candidates(transfer)) {
      trials.add(run(peer, candidate, "warm-up"));
    }
    return trials.stream()
        .min(Comparator.comparingDouble(trial -> trial.usage().wall()))
        .map(Run::candidate);
  }

  private Run run(Peer peer, Candidate candidate, String stage)
      throws IOException, InterruptedException, SQLException {
    String who = "%s, %s: %s (%s)".formatted(name, stage, peer.name(), candidate.settings());
    Path folder = workspace.newFolder();
    Path scratch = Files.createDirectory(folder.resolve("scratch"));
    Path target = folder.resolve("target");

    transfer.beforeRun();
    Usage usage =
        meter.measure(who, candidate.command().build(scratch, target), transfer.database(), folder);
    Transfer.Delivery delivery = transfer.afterRun(target, peer.spelling());
    delivery.digest().requireSameAs(transfer.source(), who);
    Machine.deleteTree(folder);

    System.err.printf(Locale.ROOT, "%s %.2f s%n", who, usage.wall());
    return new Run(candidate, usage, delivery.bytes());
  }
}
