"""Hides code that the preprocessor would have removed and that keeps a file from parsing.

No byte changes its position.
"""
