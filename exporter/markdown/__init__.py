"""Markdown: what each document says by itself, where its links lead, and the graph that they make."""
