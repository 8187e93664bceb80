"""Places the offers of all production code."""

from collections import defaultdict
from functools import cache

from coresample.extract.languages.javascript.resolver import JavaScriptResolver
from coresample.extract.languages.python.resolver import PythonResolver
from coresample.extract.languages.resolution import Project
from coresample.resolve.analysis import Analysis
from coresample.resolve.public_api.declared import place_declared
from coresample.resolve.public_api.javascript import place_javascript
from coresample.resolve.public_api.placement import Placement
from coresample.resolve.public_api.python import place_python
from coresample.resolve.public_api.rust import place_rust
from coresample.resolve.unused.python import server_modules

_ROLES = ("source", "barrel", "types", "entry")
# These languages use each other's declarations.
_FAMILIES = {"typescript": "javascript", "c": "cpp"}


def place_offers(analysis: Analysis) -> Placement:
    code = {file.path: file.facts.code for file in analysis.files if file.facts.code}
    project = Project(code, frozenset(file.path for file in analysis.files), cache(analysis.consult))
    families, placement = defaultdict(list), Placement()
    for file in analysis.files:
        # Only a module offers anything. A script is run, and cannot be imported.
        if file.role in _ROLES and file.facts.code and not file.facts.script and (language := file.language):
            families[_FAMILIES.get(language.code_name, language.code_name)].append(file.path)
    for family, paths in families.items():
        resolver = analysis.links.resolvers.get(paths[0])
        if isinstance(resolver, PythonResolver):
            place_python(placement, project, paths, resolver)
            served = placement.roots & {placement.namespaces.get(path) for path in server_modules(analysis)}
            placement.roots -= served
            placement.internal_roots |= served
        elif isinstance(resolver, JavaScriptResolver):
            place_javascript(placement, project, paths, resolver)
        elif family == "rust":
            place_rust(placement, project, paths)
        else:
            place_declared(placement, project, paths, family)
    return placement
