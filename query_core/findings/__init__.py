"""Collects a snapshot's findings, and the source excerpts that show them."""
