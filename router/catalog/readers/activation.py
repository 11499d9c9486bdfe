"""When an entry applies, from its front matter and its host's row of the table."""

import re
from typing import Any

from router.basics.errors import describe
from router.catalog import hosts
from router.catalog.parts import HIGH_SEVERITIES
from router.catalog.readers import cells
from router.catalog.readers.fields import Fields, field_for
from router.catalog.readers.reading import Reading
from router.catalog.readers.spelling import fold
from router.text.globs import floated

# Keys whose value is one of `hosts.MODE_WORDS`, and the format that each marks.
MODE_KEYS = {
    rules.mode_key: rules
    for rules in hosts.RULE_FORMATS
    if rules.mode_key not in ("", "alwaysApply")
}
_POLICY_FIELDS = ("pinned", "enabled", "disabled", "severity", "supersedes")
# These sound like a policy, but no host reads them in front matter.
_FALSE_FRIENDS = {
    **dict.fromkeys(("always", "alwayson", "pin", "mandatory"), True),
    **dict.fromkeys(("hidden", "manual", "deprecated", "archived"), True),
    **dict.fromkeys(("active", "allowimplicitinvocation"), False),
}


def activate(front: Fields, fields: Fields, rules: hosts.RuleFormat, reading: Reading) -> None:
    """Make a rule pinned, attached by its globs, ranked or hidden, as its host would."""
    if rules.globs != hosts.ROOTED and isinstance(globs := fields.get("globs"), list):
        wide = rules.globs == hosts.ALL_FLOAT
        fields["globs"] = [floated(glob, wide) if type(glob) is str else glob for glob in globs]
    given = {fold(key): value for key, value in front.items()}
    mode = _stated_mode(given, fields, rules, reading) or _implied_mode(given, fields, rules)
    if mode == hosts.ALWAYS:
        if fields.get("pinned") is False and "pinned" not in given:
            no_effect("alwaysApply: false", "Give it globs, or write 'pinned: false'.", reading)
            del fields["pinned"]
        fields.setdefault("pinned", True)
    elif mode == hosts.BY_MODEL and fields.pop("globs", None):
        no_effect("globs", f"Remove them, or change its {rules.mode_key!r}.", reading)
    elif mode == hosts.MANUAL and "enabled" not in fields:
        fields["enabled"] = False
        keep_from_models(fields, "its host applies it only when asked to", reading)


def keep_from_models(fields: Fields, cause: str, reading: Reading) -> None:
    reading.keep_from_models(cause)
    if fields.get("pinned") is True:
        message = f"its pin has no effect, since {cause}"
        reading.warn("no-effect", message, "Add 'enabled: true', or remove the pin.")


def _stated_mode(given: Fields, fields: Fields, rules: hosts.RuleFormat, reading: Reading) -> str:
    value = given.get(rules.mode_key) if rules.mode_key in MODE_KEYS else None
    if value is None:
        return ""
    mode = hosts.MODE_WORDS.get(fold(str(value)))
    if mode is None:
        message = f"its {rules.mode_key!r} is {describe(value)}, so it is taken as manual"
        reading.warn("bad-field", message, "Write one of its host's values.")
    elif mode == hosts.BY_GLOB and not fields.get("globs"):
        no_effect(f"{rules.mode_key}: {value}", "Add the globs that it is for.", reading)
    return mode or hosts.MANUAL


def _implied_mode(given: Fields, fields: Fields, rules: hosts.RuleFormat) -> str:
    if fields.get("globs"):
        return hosts.BY_GLOB
    if rules.if_globs_empty and fields.get("globs") == []:
        return rules.if_globs_empty
    is_severe = str(fields.get("severity")).casefold() in HIGH_SEVERITIES
    is_found = any(map(fields.get, ("description", "when_to_use", "problem_spaces", "routing")))
    # A value that cannot be read may have been meant as a pin.
    is_wanted = is_severe or is_found or fields.get("pinned", False) is not False
    return rules.if_described if is_wanted else rules.if_bare


def without_free_scope(front: Fields, reading: Reading) -> list[tuple[str, Any]]:
    """A host's files use `scope` as an ordinary word, as in `scope: project`."""
    pairs = []
    for key, value in front.items():
        tags = cells.scope(value) if field_for(key) == "scope" else None
        if tags and not isinstance(tags, dict) and not re.search("[=:{]", str(value)):
            no_effect(key, "To limit who gets the entry, write {project_id: shop}.", reading)
            pairs.append(("payload", {key: value}))
        else:
            pairs.append((key, value))
    return pairs


def warn_of_idle_keys(front: Fields, mode_key: str, reading: Reading) -> None:
    for key, value in front.items():
        if fold(key) in MODE_KEYS and fold(key) != mode_key:
            if hosts.MODE_WORDS.get(fold(str(value))) in (hosts.ALWAYS, hosts.MANUAL):
                no_effect(key, "Here, write 'pinned: true' or 'enabled: false'.", reading)
        elif fold(key) in _FALSE_FRIENDS and cells.flag(value) is _FALSE_FRIENDS[fold(key)]:
            no_effect(key, "Write 'pinned: true' or 'enabled: false'.", reading)
        elif fold(key) == "path" and "*" in str(value):
            no_effect(key, "Did you mean 'paths'?", reading)
        elif fold(key) == "policy" and "allowimplicitinvocation" in fold(str(value)):
            no_effect(key, f"Move it to {hosts.SKILL_POLICY}.", reading)
        elif fold(key) == "metadata" and isinstance(value, dict):
            for inner in value:
                if field_for(inner) in _POLICY_FIELDS:
                    no_effect(f"{key}.{inner}", f"Move it out of {key!r}.", reading)


def no_effect(key: str, remedy: str, reading: Reading) -> None:
    reading.warn("no-effect", f"{describe(key)} has no effect in this file", remedy)
