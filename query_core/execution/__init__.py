"""Defines what a command is, and the context in which it runs."""
