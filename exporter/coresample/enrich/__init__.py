"""Adds what the code alone does not tell: history, documents' links, other tools' findings and language servers."""
