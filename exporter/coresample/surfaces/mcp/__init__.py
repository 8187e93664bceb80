"""Offers the query commands as MCP tools for an agent."""
