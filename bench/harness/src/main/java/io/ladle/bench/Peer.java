package io.ladle.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** A tool under measurement. */
interface Peer {
  String name();

  Spelling spelling();

  /** Returns the settings that might be its fastest for a job, or none if it cannot do the job. */
  List<Candidate> candidates(Transfer transfer);

  record Candidate(String settings, Command command) {}

  interface Command {
    /** {@code scratch} is an empty folder; {@code target} is for an import to create. */
    ProcessBuilder build(Path scratch, Path target)
        throws IOException, InterruptedException, SQLException;
  }
}
