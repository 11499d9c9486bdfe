"""Putting the hook and the server into a host's settings, and taking them out again."""
