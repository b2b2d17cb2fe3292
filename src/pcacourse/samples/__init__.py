"""Synthetic submissions, for the demo, the tests and the benchmark."""
