"""Presents the diff of a change: its files in review order, and what stands at their lines."""
