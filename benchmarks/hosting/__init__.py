"""Scratch installations for the benchmarks of the whole service. Everything stays on loopback."""
