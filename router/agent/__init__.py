"""The router inside an agent: a prompt hook, an MCP server, their installer, and tool search."""
