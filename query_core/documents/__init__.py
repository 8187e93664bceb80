"""Models the graph of links between Markdown documents, and defines the types that describe it in answers."""
