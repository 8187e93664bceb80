"""Describes JavaScript and TypeScript to the graph of uses, with the components of Vue, Svelte and Astro.

`modules` links the definitions, exports and imports. `entry_points` starts from manifests, pages and the conventions in
`conventions`, `naming` follows the paths that strings, configs and other files hold, and `gaps` sets aside what cannot
be judged. `dependencies` then offers each manifest's packages.
"""

from coresample.resolve.analysis import Analysis
from coresample.resolve.unused.finder import Finder
from coresample.resolve.unused.graph import UseGraph
from coresample.resolve.unused.javascript.dependencies import add_dependencies
from coresample.resolve.unused.javascript.entry_points import add_entry_points
from coresample.resolve.unused.javascript.gaps import add_gaps
from coresample.resolve.unused.javascript.modules import Modules
from coresample.resolve.unused.javascript.naming import Naming
from coresample.resolve.unused.javascript.sources import Sources


def _describe(graph: UseGraph, analysis: Analysis) -> None:
    if (sources := Sources.of(analysis)) is None:
        return
    modules = Modules(graph, sources)
    modules.link()
    naming = Naming(graph, sources, modules)
    naming.link()
    add_entry_points(graph, sources)
    add_dependencies(graph, sources, modules.imported_packages, add_gaps(graph, sources, naming))


JAVASCRIPT = Finder(("javascript", "typescript", "vue", "svelte", "astro"), _describe)
