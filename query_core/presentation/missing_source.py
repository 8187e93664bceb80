"""Says why an export lacks some of a file's lines, and how to get them."""

from query_core.dataset.manifest import Manifest
from query_core.model.snapshot import Snapshot
from query_core.support.content_kinds import content_kind
from query_core.support.formatting import file_size

_ALL = "Export with `--source full` to include it."
_NOT_FILLED = {
    "fixture": "fixtures",
    "translation": "translations",
    "generated": "generated or vendored files",
    "data": "data, or any other file that is neither code nor Markdown",
    "supporting": "config files, or prose other than Markdown, unless they changed since the baseline",
}


def why_left_out(manifest: Manifest, snapshot: Snapshot, file: int) -> str:
    record, files, budget = snapshot.record, snapshot.tree.files, manifest.source_budget
    if manifest.text_index is None:
        return "This export was made with `--source none`. Export without that flag to include source."
    if record.id not in manifest.refs.values():
        revision = record.commit[:12] if record.commit else "REV"
        return f"An export holds the source of its head and its baseline. Export with `--rev {revision}` for this one."
    kind = content_kind(files.ids[file], files.roles[file], files.languages[file])
    if budget is None and not manifest.whole_text:
        return "This export is from a version that held little source. Export again to include more."
    if budget is not None:
        if kind in _NOT_FILLED:
            return f"A default export does not fill in {_NOT_FILLED[kind]}. {_ALL}"
        if record.commit is None:
            return f"Files that were never committed may be private, so they are not filled in. {_ALL}"
        if manifest.source_budget_spent:
            return (
                f"It did not fit in this export’s source budget of {file_size(budget)}. "
                "Export with a larger `--source-budget`, or with `--source full`."
            )
    if record.commit is None and not files.languages[file] and kind != "document":
        return "Of a folder without git, only code and Markdown are ever exported."
    return "It holds a value that a scanner flagged as a secret, or it could not be read during the export."
