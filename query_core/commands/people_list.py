from typing import Annotated, Literal

from msgspec import Meta

from query_core.contract.arguments import Limit, Offset
from query_core.contract.results import Result
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.model.history import LIFETIME
from query_core.people.knowers import METHOD
from query_core.people.roster import Person, Roster
from query_core.people.team import Extent, Team, TeamArguments


class PeopleArguments(TeamArguments, kw_only=True):
    name: Annotated[str, Meta(description="Keeps the authors whose name contains this, in any letter case.")] = ""
    active_only: Annotated[bool, Meta(description="Leaves out bots, and the people who are no longer active.")] = False
    order_by: Literal["commits", "knows", "only_they_know"] = "commits"
    offset: Offset = 0
    limit: Limit = 50


class PeopleList(Result, kw_only=True):
    snapshot_id: int
    measured: bool
    """False if the snapshot has no git history. There are then no rows."""
    method: str
    code: Extent | None
    """The code below the root, of which each person knows a part."""
    total: int
    rows: list[Person]
    """People first, and then bots."""


@command("people.list", "Every author, with their commits, how much code they know, and how much only they know.")
def people_list(context: Context, args: PeopleArguments) -> PeopleList:
    snapshot = context.snapshot(args.snapshot)
    context.check_window(snapshot, LIFETIME, lines=False)
    history = snapshot.history
    result = PeopleList(
        snapshot_id=snapshot.record.id, measured=bool(history), method=METHOD, code=None, total=0, rows=[]
    )
    if history is None:
        return result
    team, bots, sought = Team(snapshot, history, args), history.authors.bots, args.name.casefold()
    roster = Roster(history, team)

    def rank(person: int) -> tuple[bool, int, int, int, str]:
        files = team.only_known_by(person) if args.order_by == "only_they_know" else team.known.get(person, [])
        lines = 0 if args.order_by == "commits" else team.extent(files).loc
        return bots[person], -lines, -roster.commits[person], -roster.co_authored[person], history.people[person]

    listed = [
        person
        for person in roster.commits.keys() | roster.co_authored.keys()
        if sought in history.people[person].casefold()
        and (not args.active_only or (person in team.active and not bots[person]))
    ]
    result.code, result.total = team.extent(team.files), len(listed)
    result.rows = list(map(roster.person, sorted(listed, key=rank)[args.offset : args.offset + args.limit]))
    return result
