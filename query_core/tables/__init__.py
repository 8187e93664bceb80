"""Presents a snapshot as flat tables, and answers questions about them in a small subset of SQL."""
