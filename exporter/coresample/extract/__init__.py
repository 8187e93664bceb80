"""Finds the facts of one file from its content alone, so that they can be cached by that content."""
