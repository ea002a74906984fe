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

/** Has the tools take turns at one job, and checks what each run delivers. */
record Contest(String name, Transfer transfer, Workspace workspace, Meter meter) {
  private record Run(Candidate candidate, Usage usage, long bytes) {}

  private record Entrant(Peer peer, Run warmUp, List<Usage> runs) {}

  /** Returns a result for each peer that can do the job, in the order given. */
  List<Result> hold(List<Peer> peers, int rounds)
      throws IOException, InterruptedException, SQLException {
    List<Entrant> entrants = new ArrayList<>();
    for (Peer peer : peers) {
      List<Run> trials = new ArrayList<>();
      for (Candidate candidate : peer.candidates(transfer)) {
        trials.add(run(peer, candidate, "warm-up"));
      }
      trials.stream()
          .min(Comparator.comparingDouble(trial -> trial.usage().wall()))
          .ifPresent(fastest -> entrants.add(new Entrant(peer, fastest, new ArrayList<>())));
    }

    for (Turn<Entrant> turn : Turn.schedule(entrants, rounds)) {
      Entrant entrant = turn.entrant();
      Run run = run(entrant.peer(), entrant.warmUp().candidate(), "run " + turn.round());
      entrant.runs().add(run.usage());
    }
    return entrants.stream()
        .map(
            e ->
                new Result(
                    e.peer().name(),
                    e.warmUp().candidate().settings(),
                    e.warmUp().bytes(),
                    e.runs()))
        .toList();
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
