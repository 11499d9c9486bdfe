from importlib.util import find_spec

from tests.agent.conftest import home, project  # noqa: F401

# The SDK needs Python 3.11.
collect_ignore_glob = [] if find_spec("mcp") else ["test_*.py"]
