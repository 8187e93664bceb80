"""The Markdown link graph: its model, the types of its answers, and the words that describe it."""
