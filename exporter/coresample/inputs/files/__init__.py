"""Lists the files of a snapshot, and reads their contents."""
