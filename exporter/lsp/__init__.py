"""The language-server map. Only `client` and what builds a map import the protocol's libraries."""
