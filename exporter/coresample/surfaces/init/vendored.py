"""Finds folders of other projects' code that have no role yet.

A wrong answer takes the project's own code out of the gate. So a folder is surely vendored only if it has someone
else's licence and nobody has edited it. Anything less is a guess.
"""

import re
from collections.abc import Callable, Iterator
from posixpath import basename, dirname
from typing import NamedTuple

from coresample.extract.folder_roles import is_manifest
from coresample.extract.languages.resolution import folders_above
from coresample.inputs.git.repository import Repository
from coresample.surfaces.init.proposal import PathProposal
from query_core.support.formatting import counted
from query_core.support.grouping import grouped

_LICENCE = re.compile(r"(?i)(mit-|un)?(licen[cs]e|copying|copyright)([-_][\w-]+|\.(mit|bsd|lib))?(\.(txt|md|rst))?")
_HOME = re.compile(r"(?i)_?(deps|dependencies|extern|externals?|extlibs?|vendors?|bundled|subprojects)")
_NOTICE = re.compile(r"(?im)^[ \t#*/]{0,20}copyright\b(.{0,12}\d{4}.{0,200}| \(c\) .{1,200})")
_FILLER = re.compile(r"\b(all rights reserved|and|the|inc|ltd|llc|com|org|present|contributors|authors|others)\b")
_MOST_CANDIDATES = 60
_FEW_COMMITS = 3
_LATER_COMMITS = 10
"""A folder that was left alone for fewer commits than this may only be new."""


class _Edits(NamedTuple):
    commits: int
    later: int
    """The project's commits since the last one that changed the folder."""


def find_vendored(
    paths: list[str], code: list[str], read: Callable[[str], str], repository: Repository | None
) -> list[PathProposal]:
    """`code` has the paths of production code, and `paths` those of all files."""
    files = grouped(list(map(dirname, paths)), paths)
    own = set().union(*(_owners(read(path)) for path in _licences(files.get("", []))))
    found: list[PathProposal] = []
    asked = 0
    for folder in sorted({folder for path in code for folder in folders_above(path) if folder}):
        if asked == _MOST_CANDIDATES or any(folder.startswith(each.path) for each in found):
            continue
        licences = _licences(files.get(folder, []))
        if any(own & _owners(read(path)) for path in licences):
            continue
        signs = list(_signs(folder, licences, files.get(folder, [])))
        if signs and not all(path.startswith(f"{folder}/") for path in code):
            asked += 1
            found += _judged(folder, signs, _edits(repository, folder), is_licensed=bool(licences))
    return found


def _licences(paths: list[str]) -> list[str]:
    return [path for path in paths if _LICENCE.fullmatch(basename(path))]


def _owners(licence: str) -> set[str]:
    """Return the words that name the copyright holders or, if there are none, the licence's own opening."""
    holders = _FILLER.sub("", " ".join(_NOTICE.findall(licence)).lower())
    return set(re.findall(r"[^\W\d]{3,}", holders)) or {" ".join(licence.lower().split()[:20])}


def _has_telling_name(folder: str) -> bool:
    return any(map(_HOME.fullmatch, folder.split("/")[-2:]))


def _signs(folder: str, licences: list[str], files: list[str]) -> Iterator[str]:
    """A manifest counts only where dependencies are kept, since each package of a monorepo has one too."""
    has_manifest = any(is_manifest(basename(path)) for path in files)
    if licences:
        yield "a licence of its own"
    if has_manifest and (licences or _has_telling_name(folder)):
        yield "a manifest of its own"


def _edits(repository: Repository | None, folder: str) -> _Edits | None:
    head = repository.commit_of("HEAD") if repository and not repository.shallow else None
    if not (repository and head):
        return None
    commits = (repository.objects.ask("rev-list", "--no-merges", head, "--", f":(literal){folder}") or "").split()
    later = repository.objects.ask("rev-list", "--count", f"{commits[0]}..{head}") if commits else None
    return _Edits(len(commits), int(later)) if later else None


def _judged(folder: str, signs: list[str], edits: _Edits | None, *, is_licensed: bool) -> Iterator[PathProposal]:
    evidence, is_telling = f"It has {' and '.join(signs)}", _has_telling_name(folder)
    if edits is None:
        if is_telling or len(signs) == 1:
            yield PathProposal(f"{folder}/", f"{evidence}. Its history is not known.", is_guess=True)
    elif edits.commits == 1:
        is_sure = is_licensed and (is_telling or edits.later >= _LATER_COMMITS)
        since = f", and none of the {counted(edits.later, 'commit')} since changed it" if edits.later > 1 else ""
        yield PathProposal(f"{folder}/", f"{evidence}. One commit added it{since}.", is_guess=not is_sure)
    elif is_telling or edits.commits <= _FEW_COMMITS:
        yield PathProposal(f"{folder}/", f"{evidence}, but {edits.commits:,} commits changed it.", is_guess=True)
