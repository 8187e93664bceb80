"""Links the files' flow facts into the call graph. Nothing here knows a language."""

from exporter.calls.graph import CallGraph, FileCalls, join_calls
from exporter.calls.solved import solve_calls

__all__ = ["CallGraph", "FileCalls", "join_calls", "solve_calls"]
