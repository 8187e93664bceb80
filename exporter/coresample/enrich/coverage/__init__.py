"""Reads test coverage from the files that other tools write, and fits it to a snapshot."""
