"""Decides which documents a reader cannot find, and of which that cannot be known."""

import re
from typing import NamedTuple

from query_core.dataset.documents import unread_format
from query_core.documents.library import Library
from query_core.model.snapshot import Snapshot
from query_core.support.grouping import grouped
from query_core.support.ids import shown_path

# People, forges and tools look for these by name.
_FOUND_BY_NAME = re.compile(
    r"(?:(?:.*[-_.])?(?:readme|licen[sc]es?|change_?log|template)(?:[-_.].*)?"
    r"|(?:copying|notices?|changes|history|news|release[-_]?notes|contribut(?:ing|ors)|authors|maintainers|credits"
    r"|code[-_]of[-_]conduct|governance|citation|funding|third[-_]party[-_]notices)(?:[-_.][a-z]{2}(?:[-_][a-z]+)?)?\.\w+"
    r"|(?-i:SECURITY|SUPPORT|AGENTS|CLAUDE|GEMINI|SKILL|RELEAS(?:E|ES|ING)|TODO|ROADMAP|UPGRAD(?:E|ING))\.\w+)$",
    re.IGNORECASE,
)
# Outside a site, the Markdown in these folders is read by a program.
_READ_BY_A_PROGRAM = re.compile(
    r"(?:^|/)(?:\.[^/]+|src|_?templates?|_?includes|_?partials|prompts|skills|licen[sc]es|changelogs?(?:\.d)?"
    r"|newsfragments|archetypes)/",
    re.IGNORECASE,
)
_NOT_FOR_READERS = ("test", "fixture", "template")


class Findability(NamedTuple):
    orphans: set[int]
    unreachable: set[int]
    not_judged: dict[int, str]
    """The reason for each document that would be one of the two, if nothing unread could lead to it."""


def findability(docs: Library) -> Findability:
    navigation, roles = docs.navigation, docs.snapshot.tree.files.roles
    unlisted = set(navigation.unlisted)
    found = {*navigation.entries, *navigation.exempt}
    for document, path in enumerate(docs.paths):
        needs_no_link = roles[docs.table.files[document]] in _NOT_FOR_READERS or _READ_BY_A_PROGRAM.search(path)
        if _FOUND_BY_NAME.fullmatch(path.rpartition("/")[2]) or (needs_no_link and document not in unlisted):
            found.add(document)
    others = set(range(docs.count)) - found
    orphans = {each for each in others if docs.is_isolated(each) or (each in unlisted and each not in docs.incoming)}
    lost = others - docs.spread(dict.fromkeys([*docs.distances, *found], 0), "out").keys() if docs.distances else set()
    reasons = dict(zip(navigation.unjudged, navigation.unjudged_reasons, strict=True))
    may_be_reached = docs.spread(dict.fromkeys(reasons, 0), "out")
    return Findability(
        orphans - reasons.keys(),
        lost - may_be_reached.keys(),
        {each: reason for each, reason in reasons.items() if each in orphans or each in lost},
    )


def unread_documents(snapshot: Snapshot) -> dict[str, list[str]]:
    """Return the paths of the documents whose links are not checked, by extension, the commonest first."""
    files = snapshot.tree.files
    rows = zip(files.ids, files.roles, strict=True)
    ids = [each for each, role in rows if unread_format(each) and role not in (*_NOT_FOR_READERS, "generated")]
    formats = grouped([unread_format(each) or "" for each in ids], map(shown_path, ids))
    return dict(sorted(formats.items(), key=lambda item: (-len(item[1]), item[0])))
