package io.ladle.bench;

/** What one run cost. Times are in seconds. */
record Usage(double wall, double clientCpu, double serverCpu, long peakResidentBytes) {}
