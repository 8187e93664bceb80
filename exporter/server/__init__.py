"""`coresample serve`: the commands and the report over HTTP, on this machine alone."""
