package io.ladle.bench;

/** A reason why the benchmark has no figures, which its message tells in full. */
final class BenchmarkFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  BenchmarkFailure(String message) {
    super(message);
  }
}
