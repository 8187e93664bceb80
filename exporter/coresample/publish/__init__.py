"""Chooses and redacts a dataset, and writes it as a report, a site or a dataset file."""
