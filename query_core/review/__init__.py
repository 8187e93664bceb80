"""Builds the review of a change: the check's verdict, and what a reviewer should look at."""
