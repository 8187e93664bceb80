"""Finds the test suites of a repository, and what their tests load besides their imports."""
