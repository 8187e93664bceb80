"""Ranks the functions and files that are most worth fixing first, and says why."""
