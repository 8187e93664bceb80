"""Defines the argument and result types that commands share, and validates arguments."""
