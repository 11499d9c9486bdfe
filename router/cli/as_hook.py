"""What `--host` means to the commands that judge: answer as that host's hook would."""

import argparse
import os
from collections.abc import Mapping, Set
from typing import Any

from router.agent.events import HOOKS, Occasion, Turn
from router.agent.hook import suggestion_for
from router.agent.installing.installation import Installation
from router.api.core import BaseRouter
from router.api.router import Router
from router.basics.errors import RouteError
from router.basics.limits import STRICT_CONFIDENCE
from router.catalog.hosts.workplace import project_folders
from router.cli.serving import Service
from router.cli.serving_flags import hook_service
from router.evaluation.scoring import Ask, Reply, ask_router

_NOT_THE_HOOKS = ("limit", "budget", "path", "context", "domain", "cluster", "type", "no_notes")


def as_hook(arguments: argparse.Namespace, occasion: Occasion = "prompt") -> Ask:
    """How to ask. For a hook, this also gives `arguments` its strategy, sources and threshold."""
    host = arguments.host
    if host not in HOOKS or arguments.strategy not in (None, "weighted"):
        return ask_router
    for name in _NOT_THE_HOOKS:
        if getattr(arguments, name) is not None and getattr(arguments, name) is not False:
            flag = f"--{name.replace('_', '-')}"
            raise RouteError(f"a hook goes by the prompt alone; leave out {flag} or --host")
    installed = use_installed_sources(arguments)
    thresholds = (arguments.min_confidence, installed.min_confidence, STRICT_CONFIDENCE)
    arguments.min_confidence = next(least for least in thresholds if least is not None)
    arguments.strategy = "weighted"

    def ask(router: BaseRouter, problem: str, options: Mapping[str, Any], told: Set[str]) -> Reply:
        turn = Turn(host, problem, os.getcwd(), occasion)
        scope = {**installed.scope, **(options.get("scope") or {})}
        assert isinstance(router, Router)
        said = suggestion_for(turn, router, arguments.catalog or (), scope, set(told))
        cards = [card.slug for card in said.cards]
        matches = [row.slug for row in said.result.rows] + [i.slug for i in said.result.always]
        withheld = {
            slug: said.withheld.get(slug, "not among this turn's cards")
            for slug in matches
            if slug not in cards
        }
        return Reply(said.result, cards, withheld)

    return ask


def use_installed_sources(arguments: argparse.Namespace) -> Service:
    """The flags that the host's hook was installed with. Its sources serve if none are named."""
    folders = project_folders(".")
    places = (*folders, None) if arguments.host in HOOKS else ()
    hooks = (hook for at in places for hook in Installation(arguments.host, at).hooks().values())
    installed = next((hook_service(hook.flags).placed_in(folders[-1]) for hook in hooks), Service())
    if not (arguments.catalog or arguments.discover):
        arguments.catalog, arguments.discover = [*installed.catalog], installed.discover
        arguments.exclude = [*installed.exclude, *(arguments.exclude or ())]
        arguments.no_ignore |= installed.no_ignore
    return installed
