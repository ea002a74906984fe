package io.ladle.engine.fs;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The renames that publish an import: old entries aside, then new ones in. Written to a journal
 * before the first, they can be finished by another process from wherever this one stops.
 */
final class Moves {
  private final FileSystem system;
  private final List<Move> aside = new ArrayList<>();
  private final List<Move> in = new ArrayList<>();
  private final Deque<Move> begun = new ArrayDeque<>();

  Moves(FileSystem system) {
    this.system = system;
  }

  static Moves read(FileSystem system, Document journal) {
    Moves moves = new Moves(system);
    for (String kind : new String[] {"aside", "in"}) {
      List<String> to = journal.list(kind + ".to");
      List<String> from = journal.list(kind + ".from");
      for (int i = 0; i < from.size(); i++) {
        (kind.equals("in") ? moves.in : moves.aside)
            .add(new Move(new Path(from.get(i)), new Path(to.get(i))));
      }
    }
    return moves;
  }

  void writeTo(Document journal) {
    write(journal, "aside", aside);
    write(journal, "in", in);
  }

  private static void write(Document journal, String kind, List<Move> moves) {
    journal.setList(
        kind + ".from", moves.stream().map(move -> move.from).collect(Collectors.toList()));
    journal.setList(kind + ".to", moves.stream().map(move -> move.to).collect(Collectors.toList()));
  }

  void addAside(Path entry, Path bin) {
    aside.add(new Move(entry, new Path(bin, Integer.toString(aside.size()))));
  }

  void addIn(Path from, Path to) {
    in.add(new Move(from, to));
  }

  void make() throws IOException {
    List<Move> all = new ArrayList<>(aside);
    all.addAll(in);
    // Whoever takes a stalled run for dead empties its folder. The run then fails here, or finds no
    // bin: it never moves aside the files that have been published since.
    makeParents(all);
    for (Move move : in) {
      if (!system.exists(move.from)) {
        throw new IOException("this run stalled, and another removed " + move.from);
      }
    }
    for (Move move : all) {
      begun.push(move);
      make(move);
    }
  }

  private void makeParents(List<Move> moves) throws IOException {
    for (Path parent :
        moves.stream().map(move -> move.to.getParent()).collect(Collectors.toSet())) {
      FileSystems.makeDirectory(system, parent);
    }
  }

  private void make(Move move) throws IOException {
    FileSystems.rename(system, move.from, move.to);
  }

  /** Takes back what {@link #make()} did. */
  void undo() throws IOException {
    // The rename that failed may have happened with only its answer lost.
    if (!begun.isEmpty() && system.exists(begun.element().from)) {
      begun.pop();
    }
    for (Move move : begun) {
      if (system.exists(move.to)) {
        FileSystems.rename(system, move.to, move.from);
      }
    }
  }

  /** Makes the moves that a dead run had left, and returns whether there were any. */
  boolean finish() throws IOException {
    if (aside.isEmpty() && in.size() <= 1) {
      // One rename has either happened or has not.
      return false;
    }
    List<Move> left = new ArrayList<>();
    for (Move move : in) {
      if (system.exists(move.from)) {
        left.add(move);
      }
    }
    List<Move> all = new ArrayList<>();
    // Once a new file is in, the name of an old one may be the new one's.
    for (Move move : left.size() == in.size() ? aside : Collections.<Move>emptyList()) {
      if (system.exists(move.from) && !system.exists(move.to)) {
        all.add(move);
      }
    }
    all.addAll(left);
    makeParents(all);
    for (Move move : all) {
      make(move);
    }
    return !left.isEmpty();
  }

  private static final class Move {
    final Path from;
    final Path to;

    Move(Path from, Path to) {
      this.from = from;
      this.to = to;
    }
  }
}
