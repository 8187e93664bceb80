"""Small parts that every layer uses: errors, paths, text, progress, logging and running programs."""
