"""One file for each command. It imports what does the work only when it runs, so that help is quick."""
