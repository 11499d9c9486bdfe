"""The tour: a router built in seven steps, which a visitor edits and runs in the sandbox.

`steps/` is the code that the page shows, and `kit.py` what that code is given.
"""
