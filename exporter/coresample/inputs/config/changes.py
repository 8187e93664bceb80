"""Says in words how a branch changed the config, because that bears on its verdict."""

from collections.abc import Iterator

import msgspec

from coresample.inputs.config.settings import Config
from query_core.rules.registry import rule_summary


def describe_changes(base: Config | None, head: Config | None, *, by_base: bool) -> list[str]:
    """Return a heading and one sentence for each change, or nothing. A config that cannot be read is None."""
    if head is None or base is None:
        changes = [f"The {'branch' if head is None else 'base'}'s config cannot be read."]
    else:
        changes = [*_rule_changes(base, head), *_waiver_changes(base, head), *_pattern_changes(base, head)]
    whose = "the base's" if by_base else "its own"
    return [f"This branch changes the config, and is judged by {whose}.", *changes] if changes else []


def _rule_changes(base: Config, head: Config) -> Iterator[str]:
    then, now = ({rule.id: rule for rule in config.rules} for config in (base, head))
    for name in then | now:
        if name not in now:
            yield f"Removes the rule {name}."
        elif name not in then:
            yield f"Adds the rule {name}: {rule_summary(now[name]).text}"
        elif then[name] != now[name]:
            old, new = (msgspec.json.decode(msgspec.json.encode(side[name])) for side in (then, now))
            keys = (key for key in old | new if old.get(key) != new.get(key))
            moves = (f"{key} {_shown(old, key)} → {_shown(new, key)}" for key in keys)
            yield f"Changes the rule {name}: {', '.join(moves)}."


def _waiver_changes(base: Config, head: Config) -> Iterator[str]:
    for verb, own, other in (("Adds", head, base), ("Removes", base, head)):
        known = set(other.waivers)
        for waiver in own.waivers:
            if waiver not in known:
                limit = "" if waiver.max is None else f" up to {waiver.max:g}"
                yield f"{verb} a waiver of {waiver.rule} on {waiver.node}{limit}: {waiver.reason}"


def _pattern_changes(base: Config, head: Config) -> Iterator[str]:
    if base.exclude != head.exclude:
        yield "Changes which files are excluded."
    if base.no_source != head.no_source:
        yield "Changes which files' source is withheld."
    if base.entry_points != head.entry_points:
        yield "Changes the entry points."
    if base.roles != head.roles:
        yield "Changes which files have which role."


def _shown(rule: dict[str, object], key: str) -> str:
    return msgspec.json.encode(rule[key]).decode() if key in rule else "its default"
