"""The edges of a file whose names were bound by `exporter.binding`."""

from collections.abc import Mapping

from exporter.binding.binder import BoundFile
from exporter.languages.facts import CodeFacts
from exporter.linking.links import ImportSite, Links, MergedImports, Reference, UnresolvedImport


def add_bound_file(links: Links, path: str, file: BoundFile, facts: Mapping[str, CodeFacts]) -> None:
    merged = MergedImports(path)
    states: dict[int, str] = {}
    unresolved = set()
    for each in file.imports:
        written = each.written
        site = ImportSite(written.start_line, written.end_line, False, written.deferred, written.implied)
        if not each.resolved:
            states[written.start_line] = "unresolved"
            unresolved.add((written.start_line, written.specifier))
        elif each.external:
            states.setdefault(written.start_line, "outside")
            merged.add(each.external, "imports", written.specifier, site, each.uses, external=True)
        else:
            states.setdefault(written.start_line, "in_tree")
        for target, uses in each.files.items():
            if target != path and written.passed_on:
                merged.add(target, "re-exports", written.specifier, site, 1)
            if target != path and (uses or not written.passed_on):
                merged.add(target, "imports", written.specifier, site, uses)
    for target, (line, uses) in file.implied.items():
        merged.add(target, "imports", "", ImportSite(line, line, False, False, True), uses)
    links.edges += merged.edges()
    links.references += sorted(
        (
            Reference(path, target, facts[target].symbols[place].name, uses)
            for (target, place), uses in file.references.items()
        ),
        key=lambda reference: (reference.target, reference.symbol),
    )
    links.unresolved += [UnresolvedImport(path, specifier, line) for line, specifier in sorted(unresolved)]
    for state in states.values():
        links.import_counts[state] += 1
