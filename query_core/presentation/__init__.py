"""Builds the parts of answers that several commands derive from a snapshot."""
