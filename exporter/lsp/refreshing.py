"""Which of a map's calls an edit leaves standing, and which files must be asked about again."""

from collections import Counter
from collections.abc import Iterator, Mapping

from exporter.lsp.codemap import Node
from exporter.lsp.graph import Call, Graph, MappedFile, Place
from exporter.lsp.sources import WORD, Sources


def affected_files(old: Graph, new: Graph, frames: Mapping[str, str], sources: Sources) -> list[str]:
    """The unchanged files whose calls may lead elsewhere now. `frames` are those of the changed files.

    Such a file calls what was edited, which may return something else; or it names what is new, or newly passed on.
    """
    altered = {Place.of(node) for path, file in old.files.items() if path not in new.files for node in file.nodes}
    names: set[str] = set()
    declared = {node.name for node in new.nodes() if node.kind != "method"}
    for path, frame in frames.items():
        before, after = _by_name(old.files.get(path)), _by_name(new.files[path])
        reframed = path not in old.files or old.files[path].state.frame != new.files[path].state.frame
        altered.update(
            Place.of(node)
            for key, node in before.items()
            if reframed or key not in after or after[key].hash != node.hash
        )
        names.update(node.name for key, node in after.items() if key not in before)
        if reframed:
            names.update(declared.intersection(WORD.findall(frame)))
    callers = {call.caller.file for call in old.calls if call.callee in altered}
    unchanged = (path for path in sources.texts if path not in frames)
    return [path for path in unchanged if path in callers or (names and not names.isdisjoint(sources.words(path)))]


def standing_calls(old: Graph, new: Graph, asked: set[str]) -> Iterator[Call]:
    """The calls of the other files, each led to where its callee is now."""
    moved: dict[Place, Place] = {}
    for path in old.files.keys() & new.files.keys():
        after = _by_name(new.files[path])
        moved |= {Place.of(n): Place.of(after[key]) for key, n in _by_name(old.files[path]).items() if key in after}
    for call in old.calls:
        if call.caller.file not in asked and call.caller in moved and call.callee in moved:
            yield call._replace(callee=moved[call.callee])


def _by_name(file: MappedFile | None) -> dict[tuple[str, int], Node]:
    """Namesakes are told apart by their order."""
    seen = Counter[str]()
    keyed = {}
    for node in file.nodes if file else ():
        seen[node.fqn] += 1
        keyed[node.fqn, seen[node.fqn]] = node
    return keyed
