"""Computes each function's own history from the diffs of the hottest files."""
