"""Finds what a change did to copied code: the copies that it adds, and the twins that its edits left out."""
