"""Compares the commands' schemas with the lock file, and tells additions from changes that would break a client."""

import json
from typing import NamedTuple

from query_core.schema import contract
from tests.helpers.checkout import CHECKOUT

LOCK = CHECKOUT / "docs" / "contract.lock.json"

_LOWER_BOUNDS = ("minimum", "minLength", "minItems")
_UPPER_BOUNDS = ("maximum", "maxLength", "maxItems")


class Differences(NamedTuple):
    additions: list[str]
    breaking: list[str]


def current():
    return _without_descriptions(json.loads(json.dumps(contract())))


def objection(locked, now):
    """Return the reason why the schemas `now` may not replace `locked` under their version number, or None."""
    additions, breaking = differences(locked, now)
    old, new = ([int(part) for part in side["api"].split(".")] for side in (locked, now))
    if breaking and new[0] <= old[0]:
        needed = "a new major version"
    elif additions and new[:2] <= old[:2]:
        needed = "a new minor version"
    elif locked != now and new <= old:
        needed = "a new version"
    else:
        return None
    lines = [f"The schemas differ from those of {locked['api']}, which takes {needed} in contract/version.py."]
    for title, paths in (("Would break a client:", breaking), ("Additions:", additions)):
        lines += [title, *(f"  {path}" for path in paths)] if paths else []
    return "\n".join(lines)


def differences(old, new):
    found = Differences([], [])
    for name in sorted(old["commands"] | new["commands"]):
        if name not in old["commands"] or name not in new["commands"]:
            (found.breaking if name in old["commands"] else found.additions).append(name)
            continue
        for side in ("arguments", "result"):
            before, after = (_paths(c["commands"][name][side], c["$defs"], f"{name}.{side}") for c in (old, new))
            for path in sorted(before | after):
                parent = path.rpartition(".")[0]
                for what, narrows, widens in _changes(before.get(path), after.get(path), parent in before):
                    breaks = narrows if side == "arguments" else widens
                    (found.breaking if breaks else found.additions).append(f"{path}: {what}")
    return found


def _changes(old, new, in_known_object):
    """Yield each change, with whether it rejects values that were valid, and whether it allows values that were not."""
    if new is None:
        yield "removed", True, True
    elif old is None:
        yield "added", new["required"] and in_known_object, False
    else:
        if old["required"] != new["required"]:
            yield "now required" if new["required"] else "now optional", new["required"], old["required"]
        if old["values"] != new["values"]:
            lost, gained = old["values"] - new["values"], new["values"] - old["values"]
            yield f"was {sorted(old['values'])}, is {sorted(new['values'])}", bool(lost), bool(gained)
        for key in ("default", "pattern", *_LOWER_BOUNDS, *_UPPER_BOUNDS):
            if (was := old.get(key)) != (now := new.get(key)):
                is_bound = key in (*_LOWER_BOUNDS, *_UPPER_BOUNDS)
                looser = is_bound and (now is None or (was is not None and (now < was) == (key in _LOWER_BOUNDS)))
                yield f"{key} was {was}, is {now}", not looser, looser or not is_bound


def _paths(schema, definitions, path, required=True, found=None):
    """Map each path in a schema to the values that it allows. The members of a union are merged at one path."""
    found = {} if found is None else found
    entry = found.setdefault(path, {"required": required, "values": set()})
    entry |= {key: schema[key] for key in ("default", "pattern", *_LOWER_BOUNDS, *_UPPER_BOUNDS) if key in schema}
    entry["values"].update(map(json.dumps, schema["enum"]) if "enum" in schema else filter(None, [schema.get("type")]))
    members = [definitions[schema["$ref"].rpartition("/")[2]]] if "$ref" in schema else schema.get("anyOf", [])
    for member in members:
        _paths(member, definitions, path, required, found)
    for name, field in schema.get("properties", {}).items():
        _paths(field, definitions, f"{path}.{name}", name in schema.get("required", ()), found)
    for key, suffix in (("items", "[]"), ("additionalProperties", "{}")):
        if isinstance(schema.get(key), dict):
            _paths(schema[key], definitions, path + suffix, False, found)
    return found


def _without_descriptions(value):
    if isinstance(value, list):
        return list(map(_without_descriptions, value))
    if not isinstance(value, dict):
        return value
    # A field may itself be named `description`. Its value is then a schema, which must be kept.
    kept = {key: item for key, item in value.items() if key not in ("description", "title") or isinstance(item, dict)}
    return {key: _without_descriptions(item) for key, item in kept.items()}
