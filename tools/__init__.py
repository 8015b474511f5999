"""What makes shipped data, and the process harness that tests and benchmarks share."""
