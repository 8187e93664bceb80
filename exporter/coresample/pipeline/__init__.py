"""Plans a run and carries it out, from a repository and options to snapshots."""
