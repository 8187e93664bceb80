"""Prints groups of copied code."""

from typing import Any

from coresample.surfaces.cli.inspection.tables import heading, line
from query_core.support.formatting import counted, percent

_MOST_COPIES = 8


def groups(data: dict[str, Any], scope: str, *, tests: bool) -> None:
    if not data["measured"]:
        line("Copied code was not measured.")
        return
    where = f" in {scope}" * bool(scope)
    if not data["total"]:
        line(f"No copied blocks{where}.{' --tests also looks at tests and examples.' * (not tests)}")
        return
    share = f" They hold {percent(data['duplicatedShare'])} of the code." if data["duplicatedShare"] else ""
    line(f"{counted(data['total'], 'group')} of copies{where}.{share}")
    for group in data["groups"]:
        heading(_title(group))
        for copy in group["copies"][:_MOST_COPIES]:
            symbol = f"  {copy['symbol']['name']}" if copy["symbol"] else ""
            line(f"  {copy['path']}:{copy['startLine']}-{copy['endLine']}{symbol}")
        if (others := len(group["copies"]) - _MOST_COPIES) > 0:
            line(f"  and {others:,} more, which --json lists", "dim")
    if data["total"] > len(data["groups"]):
        line()
        line(f"{len(data['groups']):,} of {data['total']:,}. --limit shows more.", "dim")


def _title(group: dict[str, Any]) -> str:
    values = ", with other values" * group["valuesDiffer"]
    title = f"{len(group['copies']):,} {group['kind']} copies of {counted(group['lines'], 'line')}{values}."
    if commits := group["editedTogether"]:
        title += f" Their {group['history']}s changed together in {counted(commits, 'commit')}."
    return title
