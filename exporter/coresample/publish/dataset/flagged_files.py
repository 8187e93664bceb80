"""Finds the files that hold a secret which a scanner's report flagged."""

from coresample.enrich.tool_findings.secrets import Secrets
from query_core.dataset.public_api import PublicApi
from query_core.dataset.sections import Descriptions
from query_core.findings.tool_findings import tool_findings
from query_core.model.nodes import SYMBOL, Node
from query_core.model.runs import owners
from query_core.model.snapshot import Snapshot


def files_with_secrets(view: Snapshot, secrets: Secrets) -> set[int]:
    """Return the files to withhold whole, because a scanner may flag just one line of a key that has many."""
    files = {row.table.files[row.row] for row in tool_findings(view) if row.rule.secret}
    if secrets:
        quoted = view.sections[Descriptions]
        files |= {file for file, text in enumerate(quoted.file_purposes) if secrets.are_in(text)}
        for texts in (quoted.signatures, quoted.purposes, view.tree.symbols.names):
            files |= {view.tree.file_of(Node(SYMBOL, row)) for row, text in enumerate(texts) if secrets.are_in(text)}
        if api := view.sections.get(PublicApi):
            rows = zip(owners(api.counts), api.names, api.headers, strict=True)
            files |= {file for file, name, header in rows if secrets.are_in(name) or secrets.are_in(header)}
    return {file for file in files if file is not None}
