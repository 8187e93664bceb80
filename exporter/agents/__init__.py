"""The commands as tools for an agent, over MCP."""
