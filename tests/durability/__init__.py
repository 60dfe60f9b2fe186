"""Killing a desk, filling its disk and crowding it. The tests and the benchmarks share this."""
