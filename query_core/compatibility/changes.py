"""Finds the public declarations that were added, changed, moved, renamed or removed.

Callers know a declaration by its public names, so those are compared, and not the places where it is written:

1. Start at each namespace that users import, and that a changed file can have affected.
2. Look up each of its public names in both snapshots, through re-exports, and judge the pair of declarations.
3. Do the same for the members of each pair of types, with those that they inherit.
4. For a name that is gone, ask the comparison what became of its code.

For example, if `Job` moves from `jobs.py` to `base.py` and `jobs.py` imports it, `jobs.Job` is found on both sides and
breaks nothing. Without the import the name is gone, and `Job` is reported as moved, which breaks its callers.
"""

from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from query_core.comparison.nodes import Comparison
from query_core.compatibility import removals
from query_core.compatibility.judging import category, judge_addition
from query_core.compatibility.members import Members
from query_core.compatibility.reasons import Reason, code, compatible, may_break, worst
from query_core.compatibility.removals import Loss, PublicName, shown_namespace
from query_core.compatibility.results import ChangeKind
from query_core.compatibility.sides import Sides
from query_core.compatibility.surface import HIDDEN, Declaration, Entry, Scope


@dataclass
class Change:
    change: ChangeKind
    old: Declaration | None
    new: Declaration | None
    internal: bool
    reasons: list[Reason] = field(default_factory=list)


class _Visit(NamedTuple):
    """A namespace or a type, as it was and as it is."""

    old: Scope
    new: Scope
    internal: bool
    namespace: str = ""
    """The old namespace, which is empty for a type."""
    owners: tuple[Declaration, Declaration] | None = None

    @property
    def owner(self) -> Declaration | None:
        return self.owners[0] if self.owners else None


def api_changes(comparison: Comparison) -> list[Change]:
    return _Walk(Sides(comparison)).changes()


class _Walk:
    def __init__(self, sides: Sides) -> None:
        self._sides, self._base, self._head = sides, sides.base, sides.head
        self._members = Members(sides.base, sides.head)
        self._pending: deque[_Visit] = deque()
        self._visited: set[object] = set()
        self._changed: dict[object, Change] = {}
        self._added: dict[object, Change] = {}
        self._successors: set[object] = set()
        self._lost: dict[Declaration, list[Loss]] = defaultdict(list)
        self._kept: dict[Declaration, list[PublicName]] = defaultdict(list)

    def changes(self) -> list[Change]:
        """The public namespaces come first, so that what they reach is not taken for internal."""
        affected, base, head = self._sides.affected_namespaces(), self._base.table, self._head.table
        for internal, roots in ((False, base.roots + head.roots), (True, base.internal_roots + head.internal_roots)):
            for root in sorted(affected.intersection(roots)):
                self._queue_namespaces(root, root, internal)
            self._drain()
        added = [change for key, change in self._added.items() if key not in self._successors]
        return [*self._changed.values(), *added]

    def _drain(self) -> None:
        while self._pending:
            while self._pending:
                self._visit(self._pending.popleft())
            lost, self._lost = self._lost, defaultdict(list)
            for old, losses in lost.items():
                self._report_loss(old, losses)

    def _queue_namespaces(self, old: str, new: str, internal: bool) -> None:
        if (old, new) not in self._visited:
            self._visited.add((old, new))
            self._pending.append(_Visit(self._base.scope(old), self._head.scope(new), internal, old))

    def _queue_members(self, old: Declaration, new: Declaration, internal: bool) -> None:
        is_type = category(old) == category(new) == "type" and (old.kind == "type_alias") == (new.kind == "type_alias")
        is_object = old.kind == new.kind in ("variable", "function") and old.language == "javascript"
        if old.module and new.module:
            self._queue_namespaces(old.module, new.module, internal)
        elif (is_type or is_object) and (old, new) not in self._visited:
            self._visited.add((old, new))
            self._pending.append(_Visit(*self._members.of(old, new), internal, owners=(old, new)))

    def _visit(self, visit: _Visit) -> None:
        before, now = visit.old.entries, visit.new.entries
        for name, entry in before.items():
            if entry.public and name in now:
                self._compare_entries(visit, entry, now[name])
        if not self._sides.unread_namespaces.isdisjoint(visit.old.namespaces | visit.new.namespaces):
            return  # What seems new or gone may stand in the part that could not be read.
        fresh = (entry for name, entry in now.items() if entry.public and not (name in before and before[name].public))
        for new in (each for entry in fresh for each in self._head.resolved(entry.rows)):
            self._add(visit, new)
        gone = [entry for name, entry in before.items() if entry.public and name not in now]
        if visit.owners:
            self._lose_members(visit, visit.owners, [row for entry in gone for row in entry.rows])
        else:
            for entry in gone:
                self._lose_name(visit, entry)

    def _compare_entries(self, visit: _Visit, before: Entry, now: Entry) -> None:
        sides, olds, news = self._sides, self._base.resolved(before.rows), self._head.resolved(now.rows)
        if (olds[0].kind == "variable") != (news[0].kind == "variable"):
            olds, news = self._base.resolved(olds, variables=True), self._head.resolved(news, variables=True)
        if any(old.file in sides.unread_before for old in olds) or any(new.file in sides.unread_now for new in news):
            return
        # Python hides nothing from a caller who asks for it by name.
        if not now.public and olds[0].language != "python" and "instance" not in now.rows[0].traits:
            self._lose_name(visit, before)
            return
        for old, new in sides.pairs(olds, news, visit.owner):
            if old and new:
                self._kept[old] += [_public_name(visit, before, old)] if visit.namespace else []
                self._compare(visit, old, new, list(_entry_reasons(visit, before, now, old, new)))
            elif new:
                self._add(visit, new)
            elif old and (reason := removals.lost_overload(sides, old, news, visit.owner)):
                self._record(Change("removed", old, None, visit.internal, [reason]))

    def _compare(self, visit: _Visit, old: Declaration, new: Declaration, reasons: list[Reason]) -> None:
        found = self._sides.judge(old, new, visit.owner)
        if visit.owner and old.name.rpartition(".")[0] != visit.owner.name and old.name != new.name:
            # A new override may differ from what it overrides, as long as it takes the same calls.
            found = [reason for reason in found if reason.impact == "breaking" and new.kind != "variable"]
        if "implicit" in old.traits | new.traits and worst(found) == "compatible":
            found = []
        if found or reasons:
            change: ChangeKind = "moved" if not found and old.namespace != new.namespace else "changed"
            self._record(Change(change, old, new, visit.internal, [*found, *reasons]))
        self._queue_members(old, new, visit.internal)

    def _record(self, change: Change) -> None:
        """Keep one change for each declaration, however many names and subclasses lead to it."""
        assert change.old
        known = self._changed.setdefault(_identity(change.old), change)
        if known.internal == change.internal:
            known.reasons = list(dict.fromkeys([*known.reasons, *change.reasons]))
            if worst(change.reasons) != "compatible" and change.change != "changed":
                known.change = change.change

    def _add(self, visit: _Visit, new: Declaration) -> None:
        if new.file in self._sides.unread_now or new.traits & {"implicit", "override"}:
            return
        is_own = not visit.owners or new.name.rpartition(".")[0] == visit.owners[1].name
        reason = judge_addition(new, visit.owner)
        if is_own or reason or not self._base.find(f"{new.namespace}#{new.name}"):
            known = self._added.setdefault(_identity(new), Change("added", None, new, visit.internal))
            if reason and known.internal == visit.internal:
                known.reasons = [reason]

    def _lose_name(self, visit: _Visit, entry: Entry) -> None:
        for old in self._base.resolved(entry.rows):
            doubt = removals.doubt_about_name(old, visit.new)
            if visit.namespace in self._base.table.entry_points and not visit.new.entries:
                doubt = "its entry point may only have moved to where we do not find it"
            if old.file not in self._sides.unread_before:
                name = _public_name(visit, entry, old) if visit.namespace else None
                self._lost[old].append(Loss(name, doubt, visit.internal, visit.owner))

    def _lose_members(self, visit: _Visit, owners: tuple[Declaration, Declaration], gone: list[Declaration]) -> None:
        removed, reasons = removals.lost_members(self._sides, owners, visit.new, gone)
        for old, doubt in removed.items():
            self._lost[old].append(Loss(None, doubt, visit.internal, visit.owner))
        if reasons:
            self._record(Change("changed", *owners, visit.internal, reasons))

    def _report_loss(self, old: Declaration, losses: list[Loss]) -> None:
        new, name = self._successor(old)
        change, reason = removals.fate(old, new, name, losses, self._kept[old])
        internal, reasons = losses[0].internal, [reason]
        if new and new.public:
            self._successors.add(_identity(new))
            reasons += self._sides.judge(old, new, losses[0].owner)
            self._queue_members(old, new, internal)
        self._record(Change(change, old, new if new and new.public else None, internal, reasons))

    def _successor(self, old: Declaration) -> tuple[Declaration | None, str]:
        """Follow a declaration by its code, or else find the one declaration that has its name."""
        new, name = self._sides.code_now(old)
        if name or "." in old.name or old.kind == "alias":
            return new, name
        in_place = self._head.find(f"{old.namespace}#{old.name}", variables=False)
        added = (change.new for change in self._added.values() if change.new and change.new.name == old.name)
        same = [each for each in in_place if each.kind == old.kind] or [
            each for each in added if (each.language, each.kind, each.header) == (old.language, old.kind, old.header)
        ]
        return (same[0], same[0].name) if len(same) == 1 else (None, "")


def _entry_reasons(visit: _Visit, before: Entry, now: Entry, old: Declaration, new: Declaration) -> Iterator[Reason]:
    if "unlisted" in now.rows[0].traits and "unlisted" not in before.rows[0].traits:
        module = code(shown_namespace(visit.namespace))
        yield may_break(f"The `__all__` of {module} leaves it out now, and so does `import *`.")
    elif old is before.rows[0] and old.namespace == visit.namespace != new.namespace and new.kind != "alias":
        yield compatible(f"It was moved to {code(shown_namespace(new.namespace))}, and its old name still works.")


def _public_name(visit: _Visit, entry: Entry, declaration: Declaration) -> PublicName:
    name = entry.rows[0].name
    return PublicName(visit.namespace, declaration.name if name.startswith(HIDDEN) else name)


def _identity(declaration: Declaration) -> object:
    """Return a key that is the same for the variants that a build chooses between, such as those for each platform."""
    return declaration.namespace, declaration.name, declaration.header or declaration.symbol
