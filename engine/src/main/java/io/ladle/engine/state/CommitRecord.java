package io.ladle.engine.state;

import static io.ladle.engine.state.StateStore.COMMITTED;
import static io.ladle.engine.state.StateStore.COMMITTING;
import static io.ladle.engine.state.StateStore.NOT_COMMITTED;
import static io.ladle.engine.state.StateStore.STATUS;

import io.ladle.engine.LadleException;
import io.ladle.engine.Progress;
import io.ladle.engine.Remedy;
import io.ladle.engine.fs.Document;
import java.io.IOException;
import java.util.Optional;

/**
 * What a run has committed to one database. The status is about the latest commit alone, so that a
 * user can settle it by changing that one word; the commits before it are kept apart. A subject is
 * one of the transfers that share the record, as two directories under one run's name do.
 */
public final class CommitRecord implements AutoCloseable {
  private static final String SUBJECT = "subject";
  private static final String TRANSACTION = "transaction";
  private static final String EARLIER = "earlier";

  private final StateFile file;
  private final Document content;
  private final String name;
  private final String destination;

  /** Locks the record. {@code id} is a {@link Digest}. */
  public CommitRecord(StateStore store, String id, String name, String destination)
      throws IOException {
    this.name = name;
    this.destination = destination;
    file = store.lock(StateStore.Shelf.RUNS, id, "the run " + name);
    try {
      content = file.read().set(StateStore.NAME, name).set(StateStore.DESTINATION, destination);
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
  }

  public boolean isUnsettled() {
    return hasStatus(COMMITTING);
  }

  private boolean hasStatus(String status) {
    return content.get(STATUS).equals(Optional.of(status));
  }

  /** Returns the id by which the database can be asked about the latest commit. */
  public Optional<String> transaction() {
    return content.get(TRANSACTION);
  }

  public void refuseIfUnsettled() {
    if (isUnsettled()) {
      throw new LadleException(
          LadleException.Kind.UNKNOWN_OUTCOME,
          String.format(
              "An earlier attempt never learnt whether its %d rows were committed to %s. Nothing was repeated. %s",
              Commit.read(content, "").map(Commit::rows).orElse(0L), destination, naming()),
          Remedy.RESOLVE_OUTCOME,
          null);
    }
  }

  /** Returns the sentence that tells the user what to settle. */
  public String naming() {
    return "Its record has the name '" + name + "'.";
  }

  /** Returns the subject's last commit that is known to have gone through. */
  public Optional<Commit> committed(String subject) {
    return Commit.read(content, hasStatus(COMMITTED) && isLatest(subject) ? "" : earlier(subject));
  }

  private boolean isLatest(String subject) {
    return content.get(SUBJECT).orElse("").equals(subject);
  }

  private static String earlier(String subject) {
    return EARLIER + "." + subject + ".";
  }

  public void committing(String subject, Commit commit, Optional<String> transaction)
      throws IOException {
    if (hasStatus(COMMITTED)) {
      String prefix = earlier(content.get(SUBJECT).orElse(""));
      Commit.read(content, "").ifPresent(latest -> latest.write(content, prefix));
    }
    commit.write(content.set(STATUS, COMMITTING).set(SUBJECT, subject).remove(TRANSACTION), "");
    transaction.ifPresent(id -> content.set(TRANSACTION, id));
    file.write(content);
  }

  /** Records the outcome. If that fails it stays unknown, which repeats nothing either. */
  public void settle(boolean committed, Progress progress) {
    content.set(STATUS, committed ? COMMITTED : NOT_COMMITTED).remove(TRANSACTION);
    try {
      save(content);
    } catch (IOException e) {
      progress.note(
          "Cannot record the outcome of the run " + name + ": " + LadleException.firstLine(e));
    }
  }

  /** Lets the subject's next run start afresh. If that fails, the commits are still known here. */
  public void forget(String subject) throws IOException {
    Document rest = new Document();
    content.values().forEach(rest::set);
    Commit.remove(rest, earlier(subject));
    if (isLatest(subject)) {
      Commit.remove(rest.remove(STATUS).remove(SUBJECT).remove(TRANSACTION), "");
    }
    save(rest);
    content.values().keySet().retainAll(rest.values().keySet());
  }

  private void save(Document next) throws IOException {
    String status = next.get(STATUS).orElse("");
    boolean needed =
        status.equals(COMMITTED)
            || next.values().keySet().stream().anyMatch(key -> key.startsWith(EARLIER));
    // The write also fails a process that has lost its lock, before it deletes another's record.
    if (needed || status.equals(NOT_COMMITTED)) {
      file.write(next);
    }
    if (!needed) {
      file.delete();
    }
  }

  @Override
  public void close() {
    file.close();
  }
}
