"""Generates queries about the repository that `make_sample_with_changes` builds.

The queries are derived from the contract's schemas, so a new command is covered automatically.
"""

import itertools
from collections.abc import Iterator

from query_core.registry import COMMANDS
from query_core.schema import contract
from query_core.tables.catalogue import TABLES
from tests.publish.report.sample import HOSTILE_FILE

CONTRACT = contract()
NODES = ["", "shop/", "shop/pricing.py", "shop/pricing.py#quote", "shop/pricing.py#Till", "web/page.ts", "python:json"]
NODES += ["shop/pricing.py#Till.ring", "web/money.ts#format"]
UNUSUAL = {"baseline": "base", "window": "45d"}
WRONG_VALUES = [None, -1, 1.5, "no such thing", [7], {"a": 1}]


def samples_of(cpython):
    """Return sample values for each argument name. A command's test fails if a required argument has none."""
    findings = cpython.query("findings.list", baseline="base")["data"]["rows"]
    nodes = list(dict.fromkeys(NODES + [finding["node"]["id"] for finding in findings]))
    return {
        "id": nodes + [finding["id"] for finding in findings],
        "ids": [[node] for node in nodes],
        "root": nodes,
        "scope": nodes,
        "query": ["QUOTE", "pricing.py:9", "É"],
        "path": ["cart.py", "shop/pricing.py", HOSTILE_FILE, "docs/prices.md"],
        "center": ["docs/prices.md", "README.md", "absent.md"],
        "limit": [3],
        "person": ["Ann", "bob", "nobody"],
        "people": [["Ann"], ["Ann", "Bob", "Cyd"], ["nobody"]],
        "now": ["2030-01-01T00:00:00Z"],
        "tag": ["money"],
        "table": list(TABLES),
        "columns": ["*", ["count(*)", "max(id)"]],
        "where": ["id is not null", "loc / 3 > 1.5 or path like '%.ts'"],
        "group_by": ["role"],
        "order_by": ["-id"],
        "importer": nodes,
        "target": nodes,
        "expand": [[], ["shop/", "shop/rules/"]],
        "since": ["base", "head", 99],
        "command": list(COMMANDS),
        "max_items": [1],
        "max_bytes": [1500],
        "snapshot": [1, "head", 99],
        "baseline": ["base", "head", 1, 99],
        "window": ["7d", "45d", "365d", "lifetime", "0d"],
        "metrics": [[metric["name"]] for metric in cpython.query("api.describe")["data"]["metrics"]],
        "paths": [[], ["./shop/pricing.py", "shop/delivery.py", "shop/post.py", "shop/", "../out", HOSTILE_FILE]],
        "packages": [[], ["shop", "shop/rules/", "web", "empty"]],
    }


def resolve(schema):
    return CONTRACT["$defs"][schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema


def values_in(schema) -> list:
    """Return the values that a schema itself names: its choices, its bounds and both booleans."""
    schema = resolve(schema)
    return [
        *schema.get("enum", []),
        *([True, False] if schema.get("type") == "boolean" else []),
        *(schema[bound] for bound in ("minimum", "maximum") if bound in schema),
        *(value for option in schema.get("anyOf", []) for value in values_in(option)),
        *([value] for value in (values_in(schema["items"]) if "items" in schema else [])),
    ]


def settings(schema) -> list[dict]:
    """Return the optional arguments to try: none, and then whichever of `UNUSUAL` the command accepts."""
    optional = schema["properties"].keys() - schema.get("required", [])
    unusual = {name: value for name, value in UNUSUAL.items() if name in optional}
    return [{}, unusual] if unusual else [{}]


def arguments_of(command: str):
    return resolve(CONTRACT["commands"][command]["arguments"])


def questions(command: str, samples) -> Iterator[dict]:
    """Yield every combination of required arguments and settings, varying one other argument at a time.

    The varied argument takes both valid and invalid values.
    """
    schema = arguments_of(command)
    required = schema.get("required", [])
    yield from ({}, {"no_such_argument": 1})
    # One of two arguments is needed, which a schema does not say.
    required = {"impact.get": ["id"], "tests.select": ["ids"]}.get(command, required)
    for setting, *values in itertools.product(settings(schema), *(samples[name] for name in required)):
        given = setting | dict(zip(required, values, strict=True))
        yield given
        for name, field in schema["properties"].items():
            good = [] if name in required else samples.get(name, []) + values_in(field)
            yield from ({**given, name: value} for value in good + ([] if setting else WRONG_VALUES))


def few_questions(command: str, samples, cpython) -> list[dict]:
    """Return the query with the longest answer, and the first query that gives each other kind of outcome.

    Outcomes differ in whether they have a warning, and in their reason for failing.
    """
    longest, by_outcome = (0, {}), {}
    for tried, arguments in enumerate(questions(command, samples)):
        if tried >= 40 and longest[0]:
            break
        answer = cpython.query(command, arguments)
        by_outcome.setdefault((answer.get("reason"), "warnings" in answer), arguments)
        if (size := len(str(answer.get("data", "")))) > longest[0]:
            longest = size, arguments
    return [longest[1], *(arguments for arguments in by_outcome.values() if arguments != longest[1])]
