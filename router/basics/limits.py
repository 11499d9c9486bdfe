"""Sizes beyond which input is refused. Below them, time and memory grow linearly."""

MAX_PROBLEM_CHARACTERS = 100_000
MAX_ENTRIES = 250_000
MAX_FILE_BYTES = 256 * 1024 * 1024
MAX_NESTING = 64
MAX_BRACE_EXPANSIONS = 1_000

# The `min_confidence` for a caller who asks on every prompt, and wants silence unless one fits.
STRICT_CONFIDENCE = 0.55
