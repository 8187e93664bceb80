"""Implements the command line, with one module in `commands/` for each command."""
