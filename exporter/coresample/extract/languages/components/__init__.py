"""Defines the formats that mix markup with JavaScript or TypeScript: Vue, Svelte, Astro and HTML pages.

A component's scripts are read as a module. Its markup becomes one function, the symbol `template`, which is the
module's default export. So to render a component is to call that symbol, and the markup's branches are its own.
"""

from coresample.extract.languages.components.pages import Page
from coresample.extract.languages.embedded.language import embedded_language
from coresample.extract.languages.embedded.projection import Projection
from coresample.extract.languages.javascript import JAVASCRIPT


def _project_vue(text: str) -> Projection:
    from coresample.extract.languages.components.vue import project_vue

    return project_vue(text)


def _project_svelte(text: str) -> Projection:
    from coresample.extract.languages.components.svelte import project_svelte

    return project_svelte(text)


def _project_astro(text: str) -> Projection:
    from coresample.extract.languages.components.astro import project_astro

    return project_astro(text)


VUE = embedded_language("vue", ".vue", JAVASCRIPT, _project_vue)
SVELTE = embedded_language("svelte", ".svelte", JAVASCRIPT, _project_svelte)
ASTRO = embedded_language("astro", ".astro", JAVASCRIPT, _project_astro)
PAGE = embedded_language("html", "", JAVASCRIPT, Page)
"""It has no extension, as only a page's content tells whether it holds code."""
