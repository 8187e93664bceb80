"""Ranks and explains the unused code that an export found."""
