"""Holds one module for each command. Each imports its implementation only when it runs, so that help is quick."""
