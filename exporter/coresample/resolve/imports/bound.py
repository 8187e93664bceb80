"""Turns the result of `coresample.resolve.declarations` for one file into import edges and references."""

from collections.abc import Mapping

from coresample.extract.languages.facts import CodeFacts
from coresample.resolve.declarations.binder import BoundFile
from coresample.resolve.imports.links import ImportSite, Links, MergedImports, Reference, UnresolvedImport


def add_bound_file(links: Links, path: str, file: BoundFile, facts: Mapping[str, CodeFacts]) -> None:
    merged = MergedImports(path)
    states: dict[int, str] = {}
    unresolved = set()
    for each in file.imports:
        statement = each.statement
        deferred = statement.for_tests or (statement.deferred and not each.leaves_package)
        lines = statement.start_line, statement.end_line
        site = ImportSite(*lines, False, deferred, statement.implied, statement.for_tests)
        if not each.resolved:
            states[statement.start_line] = "unresolved"
            unresolved.add((statement.start_line, statement.specifier))
        elif each.external:
            states.setdefault(statement.start_line, "outside")
            merged.add(each.external, "imports", statement.specifier, site, each.uses, external=True)
        else:
            states.setdefault(statement.start_line, "in_tree")
        for target, uses in each.files.items():
            if target != path and statement.passed_on:
                merged.add(target, "re-exports", statement.specifier, site, 1)
            if target != path and (uses or not statement.passed_on):
                merged.add(target, "imports", statement.specifier, site, uses)
    for (target, for_tests), (line, uses) in file.implied.items():
        merged.add(target, "imports", "", ImportSite(line, line, False, for_tests, True, for_tests), uses)
    links.edges += merged.edges()
    links.references += sorted(
        (
            Reference(path, target, facts[target].symbols[index].name, uses)
            for (target, index), uses in file.references.items()
        ),
        key=lambda reference: (reference.target, reference.symbol),
    )
    links.unresolved += [UnresolvedImport(path, specifier, line) for line, specifier in sorted(unresolved)]
    for state in states.values():
        links.import_counts[state] += 1
