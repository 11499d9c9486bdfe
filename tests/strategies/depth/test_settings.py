"""Settings away from their defaults."""

from dataclasses import fields

from router import Router
from router.depth import DepthSettings
from router.samples import sample_catalog
from tests.strategies.depth.asking import MOTIVATING, NOW
from tests.support import assert_adds_up, slugs

SETTINGS = [setting.name for setting in fields(DepthSettings)]
INCIDENTS = Router(sample_catalog("incidents"))


def test_other_weights_still_find_the_chain_and_rows_keep_their_fields():
    other = INCIDENTS.using(
        neighbour_weight=0.6, chain_weight=1, text_weight=0.3, window_weight=0.1
    )
    result = other.route(MOTIVATING, now=NOW)
    assert {"firewall-breach", "implant-attribution", "hospital-extortion"} <= set(slugs(result))
    row = result.to_dict()["rows"][0]
    assert {"created", "chunk", "named_entities", "evidence_path", "evidence_ties"} <= row.keys()
    assert list(row["match_breakdown"]) == ["entity", "neighbour", "chain", "text", "time"]


def test_any_setting_that_may_be_zero_can_be():
    counts = "max_text_candidates max_hops text_leads max_rescued max_chains upgrade_rows".split()
    shares = "hub_discount generic_share far_strength min_reach hop_decay outside_window".split()
    weights = [name for name in SETTINGS if name.endswith("_weight")]
    for names in [*([name] for name in counts + shares), weights]:
        router = INCIDENTS.using(mode="deep", **dict.fromkeys(names, 0))
        result = router.route(MOTIVATING, now=NOW, limit=3)
        assert result.rows
        assert_adds_up(result.to_dict())
