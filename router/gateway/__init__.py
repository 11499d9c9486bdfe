"""Many MCP servers behind a few tools. It needs the `gateway` extra; only `--servers` loads it."""
