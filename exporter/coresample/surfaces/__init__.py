"""Holds the command line, the HTTP and MCP servers, the output formats of a check, and the files that `init` writes."""
