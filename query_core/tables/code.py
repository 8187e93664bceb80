"""Defines the tables `files`, `functions` and `folders`."""

from collections import Counter
from collections.abc import Callable

from query_core.dataset.sections import EXPORTED, TEST, FunctionChanges
from query_core.execution.context import Context
from query_core.findings.records import by_file, findings
from query_core.metrics.columns import column
from query_core.metrics.inner_functions import WHOLE_COMPLEXITY
from query_core.metrics.node_history import NodeHistory
from query_core.model.history import History, window_phrase
from query_core.model.nodes import DIRECTORY, FILE, SYMBOL, Node
from query_core.model.selection import EVERYTHING
from query_core.model.snapshot import Snapshot
from query_core.support.formatting import counted, iso_date
from query_core.support.ids import shown_path
from query_core.support.memoization import memoized
from query_core.tables.definition import Column, Table, Values, null_if_empty, taken
from query_core.tables.findings import check_rules
from query_core.tables.history import check_commits
from query_core.tables.metric_columns import check_parsed, metric_columns


def _folders_of_files(snapshot: Snapshot) -> list[str]:
    return [file_id[: file_id.rfind("/") + 1] for file_id in snapshot.tree.files.ids]


def _paths(snapshot: Snapshot) -> list[str]:
    return list(map(shown_path, snapshot.tree.files.ids))


def _finding_counts(snapshot: Snapshot) -> list[int]:
    found = by_file(findings(snapshot))
    return [len(found.get(file, ())) for file in snapshot.tree.file_nodes]


def _last_changes(snapshot: Snapshot) -> Values:
    history, files = snapshot.history, range(snapshot.tree.size(FILE))
    times = (history.last_change_time(file) if history else None for file in files)
    return [None if time is None else iso_date(time) for time in times]


# fmt: off
_OF_FILES = [
    Column("id", "text", "The file's id, which is its path with `#`, `|` and `%` encoded.",
           lambda snapshot: snapshot.tree.files.ids, "node"),
    Column("path", "text", "The file's path in the repository.", _paths),
    Column("name", "text", "The file's name, without its folder.",
           lambda snapshot: [path.rpartition("/")[2] for path in _paths(snapshot)]),
    Column("folder", "text", "The id of the file's folder, such as `src/app/`. It is empty at the top.",
           _folders_of_files, "node"),
    Column("language", "text", "The language in which the file was read, such as `python`, or null.",
           lambda snapshot: null_if_empty(snapshot.tree.files.languages)),
    Column("role", "text", "What the file is for, such as `source`, `test` or `generated`.",
           lambda snapshot: snapshot.tree.files.roles),
    Column("skipped", "text", "Why the file was not analysed, or null if it was.",
           lambda snapshot: null_if_empty(snapshot.tree.files.skipped)),
    Column("finding_count", "integer", "The findings in the file.", _finding_counts, check=check_rules),
    Column("last_changed", "date", "The day of its last commit.", _last_changes, check=check_commits),
]
# fmt: on

FILES = Table(
    "files",
    "One row for each file, whatever its role.",
    lambda snapshot: snapshot.tree.size(FILE),
    lambda snapshot, window: [*_OF_FILES, *metric_columns(snapshot, FILE, window)],
    ("role", "language", "loc", "cognitive_max"),
)


@memoized
def _functions(snapshot: Snapshot) -> list[int]:
    """Return the rows of the symbols that are functions."""
    return [row for row, score in enumerate(column(snapshot, WHOLE_COMPLEXITY, SYMBOL)) if score is not None]


def _of_symbols(of_all: Column) -> Column:
    """Narrow a column of all symbols to the functions."""
    return of_all._replace(values=lambda snapshot: taken(of_all.values(snapshot), _functions(snapshot)))


def _of_their_files(of_files: Column, name: str, description: str) -> Column:
    """Give each function the value of its file."""

    def values(snapshot: Snapshot) -> Values:
        return taken(of_files.values(snapshot), taken(snapshot.tree.symbol_files, _functions(snapshot)))

    return of_files._replace(name=name, description=description, values=values)


def _symbol_roles(snapshot: Snapshot) -> list[str]:
    tree = snapshot.tree
    roles = taken(tree.files.roles, tree.symbol_files)
    return ["test" if flags & TEST else role for flags, role in zip(tree.symbols.flags, roles, strict=True)]


def _end_lines(snapshot: Snapshot) -> list[int]:
    symbols = snapshot.tree.symbols
    return [start + length - 1 for start, length in zip(symbols.start_lines, symbols.line_counts, strict=True)]


def _symbol_finding_counts(snapshot: Snapshot) -> list[int]:
    counts = Counter(finding.violation.node for finding in findings(snapshot))
    return list(map(counts.__getitem__, snapshot.tree.symbol_nodes))


# fmt: off
_OF_SYMBOLS = [
    Column("id", "text", "The function's id, such as `src/a.py#Job.run`.",
           lambda snapshot: snapshot.tree.symbol_ids, "node"),
    Column("name", "text", "Its name within its file, such as `Job.run`.",
           lambda snapshot: snapshot.tree.symbols.names),
    Column("kind", "text", "What it is declared as, such as `function` or `method`.",
           lambda snapshot: snapshot.tree.symbols.kinds),
    Column("role", "text", "The role of its file, or `test` for a test inside a source file.", _symbol_roles),
    Column("start_line", "integer", "Its first line.", lambda snapshot: snapshot.tree.symbols.start_lines),
    Column("end_line", "integer", "Its last line.", _end_lines),
    Column("exported", "boolean", "Whether other files can import it.",
           lambda snapshot: [bool(flags & EXPORTED) for flags in snapshot.tree.symbols.flags]),
    Column("finding_count", "integer", "The findings on the function.", _symbol_finding_counts, check=check_rules),
]
# fmt: on
_FROM_FILES = {"id": "file", "path": "path", "folder": "folder", "language": "language"}


def _own_history(name: str, description: str, window: str, value: Callable[[History, NodeHistory], int]) -> Column:
    def values(snapshot: Snapshot) -> Values:
        history, functions = snapshot.history, _functions(snapshot)
        if history is None:
            return [None] * len(functions)
        table, tree = snapshot.sections[FunctionChanges], snapshot.tree
        known = {row: 0 for file in table.measured_files for row in tree.symbol_range(Node(FILE, file))}
        for row in set(table.symbols):
            known[row] = value(history, NodeHistory(snapshot, history, Node(SYMBOL, row), EVERYTHING))
        return list(map(known.get, functions))

    def check(context: Context, snapshot: Snapshot) -> None:
        context.check_function_window(snapshot, window)
        if snapshot.history:
            measured = set(snapshot.sections[FunctionChanges].measured_files)
            if not measured.issuperset(taken(snapshot.tree.symbol_files, _functions(snapshot))):
                context.warn(
                    f"Each function's own changes were read only in the top-ranked {counted(len(measured), 'file')}, "
                    "and are null elsewhere. The columns that start with `file_churn_` cover every function."
                )

    return Column(
        name, "integer", f"{description} {window_phrase(window)}, in the top-ranked files.", values, check=check
    )


def _own_history_columns(window: str) -> list[Column]:
    def lines(history: History, own: NodeHistory) -> int:
        return sum(change.added + change.deleted for change in own.changes(window))

    def authors(history: History, own: NodeHistory) -> int:
        return len(history.credits.contributors(own.commits(window)))

    return [
        _own_history(f"churn_{window}", "Its own lines added and deleted", window, lines),
        _own_history(
            f"churn_{window}_commits", "Commits that changed it", window, lambda _, own: len(own.commits(window))
        ),
        _own_history(f"churn_{window}_authors", "Authors who changed it", window, authors),
    ]


def _function_columns(snapshot: Snapshot, window: str) -> list[Column]:
    own, of_files = metric_columns(snapshot, SYMBOL, window), metric_columns(snapshot, FILE, window)
    return [
        *map(_of_symbols, _OF_SYMBOLS),
        *(_of_their_files(of, _FROM_FILES[of.name], of.description) for of in _OF_FILES if of.name in _FROM_FILES),
        *map(_of_symbols, own),
        *_own_history_columns(window),
        *(
            _of_their_files(of, f"file_{of.name.removeprefix('file_')}", f"Of its file. {of.description}")
            for of in of_files
            if not of.name.startswith("symbol_")
        ),
    ]


FUNCTIONS = Table(
    "functions",
    "One row for each function or method, whatever its role.",
    lambda snapshot: len(_functions(snapshot)),
    _function_columns,
    ("role", "symbol_loc", "symbol_own_cognitive"),
    check=check_parsed,
)


def _folder_ids(snapshot: Snapshot) -> list[str]:
    return [folder.id for folder in snapshot.tree.directories]


def _parents(snapshot: Snapshot) -> Values:
    folders = snapshot.tree.directories
    return [None if folder.parent is None else folders[folder.parent].id for folder in folders]


def _folder_paths(snapshot: Snapshot) -> list[str]:
    return [snapshot.tree.ref(Node(DIRECTORY, row)).path for row in range(snapshot.tree.size(DIRECTORY))]


# fmt: off
_OF_FOLDERS = [
    Column("id", "text", "The folder's id, such as `src/app/`. The repository's own is empty.", _folder_ids, "node"),
    Column("path", "text", "The folder's path, such as `src/app`.", _folder_paths),
    Column("name", "text", "The last part of its path.",
           lambda snapshot: [path.rpartition("/")[2] or "." for path in _folder_paths(snapshot)]),
    Column("parent", "text", "The id of the folder that holds it.", _parents, "node"),
    Column("depth", "integer", "How many folders deep it is. The repository has 0.",
           lambda snapshot: [folder_id.count("/") for folder_id in _folder_ids(snapshot)]),
    Column("file_count", "integer", "The files in it, at any depth.",
           lambda snapshot: [folder.end_file - folder.first_file for folder in snapshot.tree.directories]),
]
# fmt: on

FOLDERS = Table(
    "folders",
    "One row for each folder. Its figures cover the files of all roles, at any depth.",
    lambda snapshot: snapshot.tree.size(DIRECTORY),
    lambda snapshot, window: [*_OF_FOLDERS, *metric_columns(snapshot, DIRECTORY, window)],
    ("file_count", "loc", "cognitive_max"),
)
