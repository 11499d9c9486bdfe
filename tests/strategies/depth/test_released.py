"""What a program written for 0.1.0 passes and reads."""

from dataclasses import fields

from router import Router
from router.depth import DepthSettings
from router.samples import sample_catalog
from tests.strategies.depth.asking import MOTIVATING, NOW
from tests.support import assert_adds_up, slugs

SETTINGS = """min_confidence related_words mode system2_threshold causal_points relational_points
exploratory_points temporal_points unclear_points multi_hop_points time_span_points
causal_chain_points aggregation_points comparison_points many_entities_points many_types_points
low_intent_confidence many_entities many_types cues upgrade_confidence upgrade_rows limiter
max_candidates max_text_candidates max_hops rare_degree hub_discount generic_share far_strength
min_reach text_leads chunk_size hourly_under_days max_chunks coverage_weight density_weight
causal_weight centrality_weight recency_weight recency_half_life_days max_rerank max_rescued
entity_weight neighbour_weight hop_decay chain_weight max_chains outside_window window_weight
text_weight chunk_weight reranker""".split()
INCIDENTS = Router(sample_catalog("incidents"))


def test_every_setting_keeps_its_name_and_place():
    assert [setting.name for setting in fields(DepthSettings)][: len(SETTINGS)] == SETTINGS


def test_the_old_weights_still_find_the_chain_and_rows_keep_their_fields():
    old = INCIDENTS.using(neighbour_weight=0.6, chain_weight=1, text_weight=0.3, window_weight=0.1)
    result = old.route(MOTIVATING, now=NOW)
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
