"""Checks a stored snapshot against its repository: by hashing, or by analysing it again."""
