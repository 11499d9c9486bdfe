"""The code on the page: `route(problem)` gives names to load."""
