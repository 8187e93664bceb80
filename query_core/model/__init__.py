"""Presents a snapshot to commands as a tree of nodes, the edges between them, and their history."""
