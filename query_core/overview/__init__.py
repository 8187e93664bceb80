"""Computes the parts of the answer of `overview.get`."""
