"""Weighted: the same four tiers, scored as a search engine would, and by meaning."""

from router.strategies.weighted.settings import WeightedSettings
from router.strategies.weighted.strategy import Weighted

__all__ = ["Weighted", "WeightedSettings"]
