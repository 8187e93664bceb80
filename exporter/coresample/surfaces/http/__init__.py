"""Implements `coresample serve`, which serves the report and the query commands over HTTP to this machine only."""
