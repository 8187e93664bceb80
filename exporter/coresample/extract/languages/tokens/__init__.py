"""Turns a parsed file into the token fingerprints that `resolve/duplicates/` compares."""
