"""Finds the ways in which a branch takes files out of the gate that its snapshot alone would not show."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import filterfalse

from coresample.extract.languages import language_of, language_of_content
from coresample.extract.languages.shebang import may_be_script
from coresample.extract.markdown.facts import is_markdown
from coresample.extract.roles import assigned_role
from coresample.inputs.config.settings import Config
from coresample.inputs.files.content import ContentReader, Location
from coresample.inputs.files.listing import Listing
from coresample.inputs.files.moves import moves_between
from query_core.dataset.sections import Exclusions
from query_core.settings.rules import FilteredRule
from query_core.support.ids import file_id, real_path
from query_core.support.patterns import matches_any
from query_core.support.roles import NON_PRODUCTION_ROLES

_HELD_ROLE = "role:"


@dataclass
class HiddenChanges:
    not_deleted: set[str] = field(default_factory=set)
    """The former paths of files that only seem deleted."""
    reasons: dict[str, str] = field(default_factory=dict)
    """Why each changed file is hidden from a check against the base, by path."""

    def sections(self, base_digest: str) -> list[Exclusions]:
        not_deleted, paths = sorted(map(file_id, self.not_deleted)), sorted(self.reasons)
        reasons = [self.reasons[path] for path in paths]
        return (
            [Exclusions(not_deleted, base_digest, list(map(file_id, paths)), reasons)] if not_deleted or paths else []
        )

    def add_vanished(
        self, head: Listing, earlier: Listing, config: Config, reader: ContentReader, *, is_base: bool
    ) -> None:
        """Add the files that were moved to an excluded path, or replaced by a symbolic link or a submodule."""
        gone = _only_in(earlier, head, filterfalse(config.excludes, earlier.files.keys() - head.files), reader)
        excluded = filter(config.excludes, head.files.keys() - earlier.files) if gone else ()
        arrived = _only_in(head, earlier, excluded, reader)
        moves, links = moves_between(arrived, gone, reader), tuple(f"{link}/" for link in head.links)
        replaced = [path for path in gone if f"{path}/".startswith(links)]
        self.not_deleted.update(moves.values(), replaced)
        if is_base:
            self.reasons |= dict.fromkeys(
                replaced, "It was replaced by a symbolic link or a submodule, which is not read."
            )
            self.reasons |= {
                new: f"It was moved here from {file_id(old)}, and the config excludes this path."
                for new, old in moves.items()
            }

    def add_reconfigured(
        self,
        head: Listing,
        base: Listing,
        roles: Mapping[str, str],
        configs: tuple[Config, Config],
        reader: ContentReader,
    ) -> None:
        """Add the changed files that the base's config would have had judged. `roles` are the head's, by file id."""
        config, base_config = configs
        changed = (path for path, location in head.files.items() if base.files.get(path) != location)
        for path in filterfalse(base_config.excludes, changed):
            reason = _reason(path, roles.get(file_id(path), ""), config, base_config)
            if reason and _is_judged(path, head, reader):
                self.reasons[path] = reason


def held_roles(
    head: Listing, base: Listing, roles: Mapping[str, str], base_roles: Mapping[str, str], reader: ContentReader
) -> dict[str, str]:
    """Return the base's role, by present path, of each file of the project's own that has another role now."""
    moved = moves_between(_only_in(head, base, roles, reader), _only_in(base, head, base_roles, reader), reader)
    before = {path: base_roles.get(moved.get(path, path)) for path in roles if _is_judged(path, head, reader)}
    return {path: role for path, role in before.items() if role and role not in (*NON_PRODUCTION_ROLES, roles[path])}


def as_options(roles: Mapping[str, str]) -> dict[str, str]:
    """Held roles are among a snapshot's inputs, so that it can be replayed."""
    return {_HELD_ROLE + file_id(path): roles[path] for path in sorted(roles)}


def held_in(options: Mapping[str, str]) -> dict[str, str]:
    return {
        real_path(key.removeprefix(_HELD_ROLE)): role for key, role in options.items() if key.startswith(_HELD_ROLE)
    }


def _reason(path: str, role: str, config: Config, base_config: Config) -> str | None:
    if config.excludes(path):
        return "The branch's config excludes it, so it was not analysed."
    assigned = assigned_role(path, config.roles)
    if assigned in NON_PRODUCTION_ROLES and assigned != assigned_role(path, base_config.roles):
        return f"The branch's config gives it the role {assigned}, which the default rules pass over."
    if rules := sorted(_excluding_rules(path, role, config) & _seeing_rules(path, role, base_config)):
        return f"The branch's config excludes it from the rule {rules[0]}."
    return None


def _excluding_rules(path: str, role: str, config: Config) -> set[str]:
    """Return the rules that fail a check and do not see this file."""
    filtered = (rule for rule in config.rules if isinstance(rule, FilteredRule) and rule.severity == "error")
    return {rule.id for rule in filtered if role in rule.exclude_roles or matches_any(rule.exclude, file_id(path))}


def _seeing_rules(path: str, role: str, config: Config) -> set[str]:
    return {rule.id for rule in config.rules} - _excluding_rules(path, role, config)


def _only_in(listing: Listing, other: Listing, paths: Iterable[str], reader: ContentReader) -> dict[str, Location]:
    alone = (path for path in sorted(paths) if path not in other.files)
    return {path: listing.files[path] for path in alone if _is_judged(path, listing, reader)}


def _is_judged(path: str, listing: Listing, reader: ContentReader) -> bool:
    if may_be_script(path):
        return bool(language_of_content(path, reader.whole(listing.files[path]) or b""))
    return bool(language_of(path)) or is_markdown(path)
