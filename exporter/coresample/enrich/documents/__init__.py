"""Resolves the links between Markdown documents, and lays the documents out as a graph."""
