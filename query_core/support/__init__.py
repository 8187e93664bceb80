"""Holds small helpers that depend on nothing else in the core."""
