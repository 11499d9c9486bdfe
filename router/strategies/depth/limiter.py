"""A cap on upgrades. The caller owns it, so that the router itself keeps no state."""

from collections import deque
from threading import Lock

from router.basics.errors import RouteError, describe


class UpgradeLimiter:
    """Lets at most `max_upgrade_rate` of the last `window` queries be upgrades. Thread-safe."""

    def __init__(self, max_upgrade_rate: float = 0.15, window: int = 100) -> None:
        if type(max_upgrade_rate) not in (int, float) or not 0 <= max_upgrade_rate <= 1:
            raise RouteError(
                f"max_upgrade_rate must be a number from 0 to 1, not {describe(max_upgrade_rate)}"
            )
        if type(window) is not int or not 1 <= window <= 10**9:
            raise RouteError(f"window must be a whole number, 1 or more, not {describe(window)}")
        self.max_upgrade_rate = max_upgrade_rate
        self.window = window
        # Rounded first, since 0.29 * 100 is a hair under 29.
        self._allowed = int(round(max_upgrade_rate * window, 6))
        self._queries = 0
        self._upgrades: deque[int] = deque()
        self._lock = Lock()

    def admit(self, wants_upgrade: bool) -> bool:
        """Count one query, and say whether it is upgraded."""
        with self._lock:
            self._queries += 1
            while self._upgrades and self._upgrades[0] <= self._queries - self.window:
                self._upgrades.popleft()
            is_granted = wants_upgrade and len(self._upgrades) < self._allowed
            if is_granted:
                self._upgrades.append(self._queries)
            return is_granted
