"""Reads a repository through the `git` program, without changing it or running anything that it names."""
