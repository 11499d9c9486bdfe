"""Error messages as their programs print them, and scopes as people mistype them."""

import json
from pathlib import Path

import pytest

from router import Router
from router.samples import sample_catalog
from tests.support import assert_adds_up, slugs

RUNBOOKS = Router(sample_catalog("runbooks"))
ORDERS = {"asset_id": "orders-ora-01", "db_type": "oracle"}
SHOP = {"asset_id": "shop-mysql-01", "db_type": "mysql"}
EVENTS = {"asset_id": "events-pg-01", "db_type": "postgresql"}
MESSAGES = json.loads(Path(__file__).with_name("messages.json").read_text(encoding="utf-8"))
SCOPES = {json.dumps(entry.scope, default=dict): entry.scope for entry in RUNBOOKS.catalog}


@pytest.mark.parametrize(
    ("scope", "code", "problem"),
    [
        (ORDERS, "ORA-04031", "ORA-04031: unable to allocate shared memory"),
        (ORDERS, "ORA-04031", "ora 4031 unable to allocate shared memory"),
        (ORDERS, "ORA-00060", "ORA-00060: deadlock detected while waiting for resource"),
        (ORDERS, "ORA-00020", "ORA-00020: maximum number of processes exceeded"),
        (ORDERS, "ORA-00942", "ORA-00942: table or view does not exist"),
        (ORDERS, "ORA-01000", "ORA01000 maximum open cursors exceeded"),
        (ORDERS, "ORA-30036", "ORA-30036: unable to extend segment in undo tablespace"),
        (ORDERS, "ORA-01650", "ORA-01650 unable to extend"),
        (ORDERS, "ORA-00031", "ORA-00031: session marked for kill"),
        (ORDERS, "ORA-12541", "ORA-12541: 无监听程序"),
        (ORDERS, "PLS-00201", "PLS-00201: identifier must be declared"),
        (ORDERS, "RMAN-06059", "RMAN-06059 expected archived log not found"),
        (ORDERS, "CRS-4535", "CRS-4535: Cannot communicate with Cluster Ready Services"),
        (ORDERS, "SP2-0734", "SP2-0734 unknown command, query too old"),
        (SHOP, "1205", "ERROR 1205: Lock wait timeout exceeded; try restarting transaction"),
        (SHOP, "1114", "Error Code: 1114. The table is full"),
        (SHOP, "ER_LOCK_WAIT_TIMEOUT", "ER_LOCK_WAIT_TIMEOUT when trying to get lock"),
        (EVENTS, "42703", "column does not exist (SQLSTATE 42703)"),
        (EVENTS, "42P07", "42P07 relation already exists"),
    ],
)
def test_an_unknown_code_gets_the_baseline_and_advice_and_no_padding(scope, code, problem):
    result = RUNBOOKS.route(problem, scope=scope)
    assert (result.rows, len(result.always)) == ([], 3)
    assert result.reason == f"No card in this scope has the code {code}."
    assert "Diagnose first" in result.advice


def test_few_uncovered_messages_get_a_row_in_any_scope():
    answered = {
        problem
        for problem in MESSAGES["uncovered"]
        for scope in SCOPES.values()
        if RUNBOOKS.route(problem, scope=scope).rows
    }
    assert len(answered) <= len(MESSAGES["uncovered"]) / 30, answered


@pytest.mark.parametrize(
    ("problem", "card", "why"),
    [
        ("Out of memory: Killed process", "warehouse-slow-query", "1 everyday word needs 0.5"),
        ("No such file or directory", "disk-full-checklist", "1 everyday word needs 0.5"),
        ("Too many open files", "disk-full-checklist", "2 everyday words needs 0.35"),
        ("内存不足", "oracle-temp-space-zh", "one word"),
    ],
)
def test_an_everyday_word_gives_advice_and_no_card(problem, card, why):
    result = RUNBOOKS.route(problem)
    assert result.rows == []
    assert "Diagnose first" in result.advice
    assert why in result.fate_of(card).reason
    assert card in slugs(RUNBOOKS.using(min_likeness=0).route(problem))


@pytest.mark.parametrize("card", MESSAGES["symptoms"])
def test_a_card_is_found_by_its_symptom_in_other_words(card):
    for problem in MESSAGES["symptoms"][card]:
        assert card in slugs(RUNBOOKS.route(problem, scope=RUNBOOKS.catalog.get(card).scope))


def test_one_word_will_do_beside_near_equivalents_of_the_others():
    assert "disk-full-checklist" in slugs(RUNBOOKS.route("filesystem is full"))


def test_one_chinese_word_will_do_beside_most_of_the_characters():
    assert slugs(RUNBOOKS.route("磁盘满了", scope=SHOP)) == ["shop-binlog-disk-zh"]


def test_a_name_or_a_synonym_is_no_everyday_word():
    cards = [{"slug": "a", "display_name": "Zorbix"}, {"slug": "b", "display_name": "Outage"}]
    router = Router({"entries": cards, "synonyms": [["pear", "outage"]]}, "scoped")
    assert slugs(router.route("zorbix apple banana")) == ["a"]
    assert slugs(router.route("pear apple banana")) == ["b"]


def test_beside_an_unknown_code_a_card_needs_every_word_and_no_other_code():
    result = RUNBOOKS.route("ORA-27072: disk full", scope=ORDERS)
    assert slugs(result) == ["oracle-keep-archive-logs"]
    assert result.warnings == ["No card in this scope has the code ORA-27072."]
    assert result.advice
    assert "is for another code" in result.fate_of("disk-full-checklist").reason
    assert "only part" in result.fate_of("orders-tablespace-growth").reason
    assert_adds_up(result.to_dict())


def test_a_stack_keeps_the_cards_of_its_known_code():
    result = RUNBOOKS.route("ORA-01555: snapshot too old\nORA-06512: at line 4", scope=ORDERS)
    assert slugs(result) == ["orders-undo-retention", "oracle-undo-sizing"]
    assert "ORA-06512" in result.warnings[0]


def test_a_code_that_only_another_asset_has_is_unknown():
    assert "code ORA-00257" in RUNBOOKS.route("ORA-00257 disk is stuck").reason


@pytest.mark.parametrize(
    "problem",
    [
        "tablespace full on orders-ora-01",
        "tablespace full, see INC-2041",
        "tablespace full on web-10023 in FY2024",
        "tablespace full since 12h30",
    ],
)
def test_hosts_tickets_and_times_are_not_error_codes(problem):
    result = RUNBOOKS.route(problem, scope=ORDERS, limit=0)
    assert "oracle-tablespace-full" in slugs(result)
    assert (result.advice, result.warnings) == (None, [])


@pytest.mark.parametrize(
    ("scope", "problem", "card"),
    [
        (SHOP, "我们的数据库主从同步延迟越来越大", "mysql-replica-lag-zh"),
        (
            SHOP,
            "今天早上开始主从之间的延迟一直在涨，请帮忙看一下是什么原因",
            "mysql-replica-lag-zh",
        ),
        (SHOP, "刚才收到告警说这台机器的磁盘快要没有空间了怎么办", "shop-binlog-disk-zh"),
        (ORDERS, "跑月报的时候一直提示临时的空间已经用完了怎么处理", "oracle-temp-space-zh"),
        (ORDERS, "应用那边反馈说监听好像有问题找不到对应的服务名", "oracle-listener-zh"),
        (SHOP, "我们的数据库明年打算换一家供应商来负责维护", None),
        (SHOP, "今天下午的会议因为航班延迟改到了明天上午十点", None),
    ],
)
def test_a_long_chinese_sentence_finds_the_card_that_shares_two_words(scope, problem, card):
    assert slugs(RUNBOOKS.route(problem, scope=scope)) == [card] * bool(card)


@pytest.mark.parametrize(
    ("scope", "said"),
    [
        ({"db_type": "postgres"}, "db_type 'postgres'. Did you mean 'postgresql'?"),
        ({"db_type": "Orcale"}, "Did you mean 'oracle'?"),
        ({"profile_id": "warehous"}, "Did you mean 'warehouse'?"),
        ({"region": "eu"}, "has region 'eu'."),
        ({"asset_id": "orders-ora-1"}, "check its spelling"),
        (ORDERS | {"db_type": "mysql"}, "own cards have db_type 'oracle', not 'mysql'"),
    ],
)
def test_a_doubtful_scope_is_warned_of(scope, said):
    (warning,) = RUNBOOKS.route("disk full", scope=scope).warnings
    assert said in warning
    assert "-ora-0" not in warning


@pytest.mark.parametrize("scope", [{}, ORDERS, SHOP | {"db_type": "MySQL", "profile_id": "oltp"}])
def test_a_sound_scope_is_not(scope):
    assert RUNBOOKS.route("disk full", scope=scope).warnings == []


def test_near_values_never_come_from_another_assets_cards():
    card = {"slug": "a", "scope": {"asset_id": "other", "host": "secret-host-1"}}
    result = Router({"entries": [card]}, "scoped").route("disk", scope={"host": "secret-host"})
    assert result.warnings
    assert "secret-host-1" not in json.dumps(result.to_dict())


@pytest.mark.parametrize("written", ["ProxySQL", "proxysql"])
@pytest.mark.parametrize("typed", ["ProxySQL", "proxysql", "PROXYSQL"])
def test_a_name_with_inner_capitals_asks_for_itself_and_not_its_parts(written, typed):
    cards = [{"slug": "a", "description": written}, {"slug": "b", "description": "proxy for SQL"}]
    result = Router({"entries": cards}, "scoped").route(typed)
    assert slugs(result) == ["a"]
    assert_adds_up(result.to_dict())
    leaves = [node.detail for node in result.rows[0].explanation.walk() if "marks" in node.detail]
    assert leaves[0]["marks"]


def test_a_name_that_only_a_hidden_card_has_whole_is_still_split():
    hidden = {"slug": "a", "description": "ProxySQL", "scope": {"asset_id": "other"}}
    cards = [hidden, {"slug": "b", "description": "proxy for SQL"}]
    assert slugs(Router({"entries": cards}, "scoped").route("ProxySQL")) == ["b"]
