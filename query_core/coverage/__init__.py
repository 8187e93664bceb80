"""Answers what imported test coverage says about a snapshot."""
