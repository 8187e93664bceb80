"""Works out who knows which files, and what would be lost if some of them left."""
