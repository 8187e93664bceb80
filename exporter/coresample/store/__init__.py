"""Keeps snapshots and cached results between runs, in SQLite."""
