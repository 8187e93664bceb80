"""The processes that parse files and resolve calls on all cores."""
