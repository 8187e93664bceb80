"""Places Python's offers. A module is public unless a part of its dotted name starts with an underscore."""

from collections import defaultdict
from collections.abc import Iterator
from posixpath import basename, dirname, splitext

from coresample.extract.languages.facts import WHOLE_MODULE, WILDCARD, Import, ImportedName
from coresample.extract.languages.facts.api import Offer
from coresample.extract.languages.python.resolver import PythonResolver
from coresample.extract.languages.resolution import Project
from coresample.resolve.public_api.placement import Placement, namespace_of, placed

_NO_MODULES = ("setup.py", "noxfile.py", "conf.py", "manage.py")
_OWN_USE = ("__future__", "typing", "typing_extensions")


def place_python(placement: Placement, project: Project, paths: list[str], resolver: PythonResolver) -> None:
    modules = _module_names(project, paths, resolver)
    namespaces = {path: namespace_of("python", module) for path, module in modules.items()}
    for path, namespace in namespaces.items():
        facts = project.facts[path]
        offers = [placed(offer, namespace) for offer in facts.offers]
        # `x = None` beside `import x` is the fallback for a failed import.
        imported = list(_imported(path, project, resolver, namespaces))
        names = {offer.name for offer in imported}
        offers = [offer for offer in offers if offer.kind != "variable" or offer.name not in names]
        names = {offer.name for offer in offers}
        offers += [offer for offer in imported if offer.name == WILDCARD or offer.name not in names]
        if facts.wildcard_names is not None:
            offers += _apply_list(offers, facts.wildcard_names, namespace)
        placement.offers[path], placement.namespaces[path] = offers, namespace
        if not any(part.startswith("_") for part in modules[path].rpartition(" ")[2].split(".")):
            placement.roots.add(namespace)


def _module_names(project: Project, paths: list[str], resolver: PythonResolver) -> dict[str, str]:
    """Name each module as an import would. Where projects share a name, their folders tell them apart."""
    homes: dict[str, tuple[str, str]] = {}
    for path in paths:
        is_stub = path.endswith(".pyi") and path[:-1] in project.facts
        is_script = basename(path) in _NO_MODULES and f"{dirname(path)}/__init__.py" not in project.paths
        root, module = resolver.module_name(path)
        if module and not is_stub and not is_script and splitext(path)[1] != ".pyw":
            homes[path] = root, module
    roots = defaultdict(set)
    for root, module in homes.values():
        roots[module.partition(".")[0]].add(root)
    return {
        path: f"{root}/ {module}" if root and len(roots[module.partition(".")[0]]) > 1 else module
        for path, (root, module) in homes.items()
    }


def _imported(path: str, project: Project, resolver: PythonResolver, namespaces: dict[str, str]) -> Iterator[Offer]:
    def alias(statement: Import, imported: ImportedName, name: str) -> Offer | None:
        target = resolver.resolve(path, statement.specifier, imported.name)
        inside = namespaces.get(target.id) if target and not target.external else None
        if imported.name == WHOLE_MODULE and not inside and not imported.re_exported:
            return None
        public = resolver.re_exports(path, imported) and (imported.re_exported or statement.specifier not in _OWN_USE)
        taken = "" if name == WILDCARD else target.name if target and inside else imported.name
        if inside == f"{namespaces[path]}.{name}" and not taken:
            public = False  # A submodule can be imported whether or not its package does so.
        # An outside module is named only for a wildcard. For other names it would cost much, and say little.
        targets = (f"{inside}#{taken}",) if inside else (f"#{taken}",) if taken != name else ()
        return Offer(name, "alias", statement.start_line, public, targets=targets, namespace=namespaces[path])

    for statement in project.facts[path].imports:
        if statement.specifier != "__future__" and (not statement.type_only or path.endswith(".pyi")):
            found = (alias(statement, imported, name) for imported in statement.names for name in imported.offered_as)
            yield from filter(None, found)


def _apply_list(offers: list[Offer], names: list[str], namespace: str) -> list[Offer]:
    """Mark what `__all__` leaves out, and return offers for the names that it lists and nothing here declares."""
    listed = set(names)
    wildcards = [target for offer in offers if offer.name == WILDCARD for target in offer.targets]
    for offer in offers:
        if "." not in offer.name and offer.name not in listed:
            offer.public, offer.traits = False, f"{offer.traits} unlisted"
    missing = sorted(name for name in listed - {offer.name for offer in offers} if name.isidentifier())
    return [
        Offer(name, "alias", 1, targets=tuple(target + name for target in wildcards), namespace=namespace)
        for name in missing
        if not name.startswith("__")
    ]
