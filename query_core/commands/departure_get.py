from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from query_core.contract.arguments import Limit, Offset
from query_core.contract.results import Result
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.model.history import LIFETIME
from query_core.model.nodes import FILE, Node
from query_core.model.snapshot import Snapshot
from query_core.people.knowers import METHOD
from query_core.people.roster import PersonName, find_person
from query_core.people.team import Extent, Fate, KnownFile, Team, TeamArguments
from query_core.support.grouping import grouped


class DepartureArguments(TeamArguments, kw_only=True):
    people: Annotated[list[PersonName], Meta(max_length=500, description="The people who would leave.")] = []
    listing: Annotated[Literal["lost", "already_lost"], Meta(description="The files that the rows list.")] = "lost"
    with_fates: Annotated[bool, Meta(description="Adds `fates`, which has an entry for every file and folder.")] = False
    offset: Offset = 0
    limit: Limit = 20


class Leaver(Result, kw_only=True):
    person: str
    bot: bool
    active: bool
    """If false, they count as having left already, and their leaving changes nothing."""


class Outcome(Result, kw_only=True):
    code: Extent
    """All the code below the root. The other four add up to it."""
    lost: Extent
    """The code that an active person knows now, and none would know."""
    already_lost: Extent
    """The code that only people who are no longer active know."""
    kept: Extent
    unknown: Extent
    """The code that the history shows no person to know, such as what a bot wrote or nobody has committed."""


class Departure(Result, kw_only=True):
    snapshot_id: int
    measured: bool
    """False if the snapshot has no git history. There are then no rows."""
    method: str
    people: list[Leaver]
    outcome: Outcome | None
    fates: dict[str, Fate] | UnsetType = UNSET
    """What becomes of each file, and of most of the lines of each folder, by id."""
    total: int
    rows: list[KnownFile]
    """The files of `listing`, largest first."""


@command("departure.get", "What if these people left: the code that nobody active would know, and who is next best.")
def departure_get(context: Context, args: DepartureArguments) -> Departure:
    snapshot = context.snapshot(args.snapshot)
    context.check_window(snapshot, LIFETIME, lines=False)
    history = snapshot.history
    result = Departure(
        snapshot_id=snapshot.record.id, measured=bool(history), method=METHOD, people=[], outcome=None, total=0, rows=[]
    )
    if history is None:
        return result
    team, leaving = Team(snapshot, history, args), dict.fromkeys(find_person(history, name) for name in args.people)
    fates = {file: team.fate(file, leaving) for file in team.files}
    files = grouped(fates.values(), fates)
    listed = team.largest_first(files.get(args.listing, []))
    result.people = [
        Leaver(person=history.people[each], bot=history.authors.bots[each], active=each in team.active)
        for each in leaving
    ]
    result.outcome = Outcome(
        code=team.extent(team.files),
        lost=team.extent(files.get("lost", [])),
        already_lost=team.extent(files.get("already_lost", [])),
        kept=team.extent(files.get("kept", [])),
        unknown=team.extent(files.get("unknown", [])),
    )
    result.total = len(listed)
    result.rows = [team.row(file, leaving) for file in listed[args.offset : args.offset + args.limit]]
    if args.with_fates:
        result.fates = _fates_by_id(snapshot, team, fates)
    return result


def _fates_by_id(snapshot: Snapshot, team: Team, fates: Mapping[int, Fate]) -> dict[str, Fate]:
    lines = defaultdict[Node, Counter[Fate]](Counter)
    for file, fate in fates.items():
        node: Node | None = Node(FILE, file)
        while node:
            lines[node][fate] += team.lines[file]
            node = None if node == team.parts.root else snapshot.tree.parent(node)
    return {snapshot.tree.id(node): by_fate.most_common(1)[0][0] for node, by_fate in lines.items()}
