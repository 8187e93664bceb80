"""Counts the changes to notebooks in their code cells, where git has counted lines of JSON."""

from coresample.inputs.git.changes import FileChange
from coresample.inputs.git.decoded import NotebookCells, changes_notebook, count_in, patches_between
from coresample.inputs.git.objects import Blobs
from coresample.inputs.git.repository import Repository


def recount_notebooks(repository: Repository, commits: dict[str, list[FileChange]]) -> None:
    """Correct the counts, and take out each change that left all cells as they were, as running a notebook does."""
    notebooks = [
        (change, change.blobs)
        for changes in commits.values()
        for change in changes
        if change.blobs and not change.missing and changes_notebook(change)
    ]
    if not notebooks:
        return
    with Blobs(repository) as blobs:
        cells = NotebookCells(blobs)
        patches = patches_between(cells.code, (pair for _, pair in notebooks))
        only_run = {id(change) for change, pair in notebooks if change.before == change.after and cells.are_same(*pair)}
    for change, pair in notebooks:
        count_in(patches.get(pair, b""), change)
    for changes in commits.values():
        changes[:] = [change for change in changes if id(change) not in only_run]
