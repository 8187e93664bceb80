"""Hides what the preprocessor would have removed, where it keeps a file from parsing. No position changes."""
