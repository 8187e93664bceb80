"""Works out the diff between two snapshots from the repository."""
