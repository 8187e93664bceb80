"""Walks the call graph to find what reaches a symbol, and what the symbol reaches."""
