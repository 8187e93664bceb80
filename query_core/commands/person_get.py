from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import asdict

from query_core.contract.arguments import Limit, Offset
from query_core.contract.results import NodeRef, Result
from query_core.errors import QueryError
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.model.history import LIFETIME
from query_core.people.knowers import METHOD
from query_core.people.roster import Person, PersonName, Roster, find_person
from query_core.people.team import Extent, KnownFile, Team, TeamArguments


class PersonArguments(TeamArguments, kw_only=True):
    person: PersonName
    listing: Annotated[
        Literal["only", "known"],
        Meta(description="The files that no other active person knows, or all the files that this one knows."),
    ] = "only"
    offset: Offset = 0
    limit: Limit = 20


class KnownPart(Result, kw_only=True):
    node: NodeRef
    code: Extent
    knows: Extent
    only_they_know: Extent


class PersonDetails(Person, kw_only=True):
    snapshot_id: int
    method: str
    code: Extent
    """All the code below the root."""
    parts: list[KnownPart]
    """The parts of the root in which they know something, starting with the one where they know the most."""
    total: int
    rows: list[KnownFile]
    """The files of `listing`, largest first."""


@command("person.get", "What one person knows, what only they know, and who is next best for each file.")
def person_get(context: Context, args: PersonArguments) -> PersonDetails:
    snapshot = context.snapshot(args.snapshot)
    if (history := snapshot.history) is None:
        raise QueryError("not_computed", "This snapshot has no git history, so it has no authors.")
    context.check_window(snapshot, LIFETIME, lines=False)
    person, team = find_person(history, args.person), Team(snapshot, history, args)
    known, only = set(team.known.get(person, ())), set(team.only_known_by(person))
    parts = [
        KnownPart(
            node=snapshot.tree.ref(node),
            code=team.extent(files),
            knows=team.extent(known.intersection(files)),
            only_they_know=team.extent(only.intersection(files)),
        )
        for node, files in team.parts.files.items()
        if not known.isdisjoint(files)
    ]
    listed = team.largest_first(only if args.listing == "only" else known)
    return PersonDetails(
        **asdict(Roster(history, team).person(person)),
        snapshot_id=snapshot.record.id,
        method=METHOD,
        code=team.extent(team.files),
        parts=sorted(parts, key=lambda part: (-part.knows.loc, part.node.id)),
        total=len(listed),
        rows=[team.row(file, [person]) for file in listed[args.offset : args.offset + args.limit]],
    )
