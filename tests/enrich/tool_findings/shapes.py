"""Small files in the shapes that tools write."""

import json

from query_core.dataset.chunks import decompress
from query_core.dataset.file import read_dataset_file

APP = """\
import os


class Shop:
    def buy(self, order):
        total = eval(order)
        return total


def sell(order):
    return order
"""


def at(uri, line=None, **region):
    region = {"region": {"startLine": line, **region}} if line else {}
    return {"physicalLocation": {"artifactLocation": uri if isinstance(uri, dict) else {"uri": uri}, **region}}


def result(uri="app.py", line=6, rule="R1", text="Bad.", **more):
    given = {"ruleId": rule, "level": "error", "message": {"text": text}, "locations": [at(uri, line)], **more}
    return {key: value for key, value in given.items() if value is not None}


def sarif(*results, name="Lint", rules=(), **run):
    driver = {"name": name, "version": "1.2", "rules": list(rules)}
    return {"version": "2.1.0", "runs": [{"tool": {"driver": driver}, "results": list(results), **run}]}


def written(repo, content):
    """Beside the repository."""
    file = repo.path.parent / f"import-{len(list(repo.path.parent.glob('import-*')))}"
    file.write_bytes((content if isinstance(content, str) else json.dumps(content)).encode())
    return file


def export(repo, *imports, base_imports=(), **options):
    files = [[written(repo, content) for content in side] for side in (imports, base_imports)]
    return repo.export(imports=files[0], base_imports=files[1], **options)


def imported(answers, **args):
    return answers.findings(provenance=["imported"], **args)


def places(answers):
    return sorted(
        (row["rule"], row["severity"], row["node"]["id"], row.get("range", {}).get("startLine"))
        for row in imported(answers)
    )


def statuses(answers):
    rows = imported(answers, baseline="base")
    return sorted((row["status"], row["node"]["id"], row.get("range", {}).get("startLine", 0)) for row in rows)


def all_bytes(answers):
    return b"".join(map(decompress, read_dataset_file(answers.path.read_bytes()).values()))
