"""Answers every command from stored snapshots. The package does no I/O, so it runs in CPython and in a browser."""
