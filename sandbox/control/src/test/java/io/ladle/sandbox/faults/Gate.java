package io.ladle.sandbox.faults;

import java.io.IOException;

/** What the calls of one run pass through, and where a fault can meet them. */
interface Gate {
  interface Call<T> {
    T make() throws IOException;
  }

  /** Makes a call that changes a file, unless a fault prevents it or loses its answer. */
  <T> T step(String name, Call<T> call) throws IOException;

  /** Precedes any other call. It fails if the run is dead, and waits while the run is stalled. */
  void enter() throws IOException;
}
