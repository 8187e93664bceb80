"""Reads a repository's commits, and turns them into rows of changes for each file and function."""
