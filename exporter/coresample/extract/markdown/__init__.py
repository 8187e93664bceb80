"""Reads one Markdown document: its front matter, headings, links and terms."""
