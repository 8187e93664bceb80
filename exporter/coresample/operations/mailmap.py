"""Writes down the identities that an export would join, as entries for a `.mailmap`."""

from pathlib import Path

from coresample.enrich.history.authors import AuthorIndex
from coresample.enrich.history.reader import MAILMAP
from coresample.inputs.git.commits import parents_first, read_commits
from coresample.inputs.git.repository import Repository
from coresample.support.decoding import decode
from coresample.support.errors import not_found


def inferred_mailmap(folder: Path) -> list[str]:
    """Return the entries that the mailmap of the repository around `folder` lacks, sorted by name."""
    repository = Repository.containing(folder.resolve()) if folder.is_dir() else None
    if repository is None:
        raise not_found(f"{folder} is not a folder of a git repository, so it has no authors.")
    tip = repository.commit_of("HEAD")
    if tip is None:
        return []
    commits = read_commits(repository, tip)
    newest_first = map(commits.__getitem__, reversed(parents_first(commits, tip)))
    entries = AuthorIndex(newest_first, _mailmap_of(repository, tip)).inferred_entries()
    return sorted(entries, key=lambda entry: (entry.casefold(), entry))


def _mailmap_of(repository: Repository, tip: str) -> str:
    if repository.work_tree is None:
        return repository.objects.ask("cat-file", "blob", f"{tip}:{MAILMAP}") or ""
    file = repository.work_tree / MAILMAP
    return decode(file.read_bytes()) if file.is_file() and not file.is_symlink() else ""
