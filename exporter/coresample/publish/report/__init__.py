"""Turns a dataset into an HTML page, and a page back into its dataset."""
