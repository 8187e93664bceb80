"""Finds the declarations and edges that differ between two snapshots, and the code that must be checked again."""
