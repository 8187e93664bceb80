"""Two small sites with ten faults each, and what their own generators report of them.

`python -m tests.enrich.documents.planted` builds them with the `sphinx-build` and `mkdocs` on PATH, and prints the
messages that the records below were taken from.
"""

import subprocess
import tempfile
from pathlib import Path

from tests.helpers.repository import Repository

SPHINX = {
    "docs/conf.py": 'extensions = ["myst_parser"]\nmyst_heading_anchors = 3\n'
    'myst_enable_extensions = ["colon_fence"]\nexclude_patterns = ["drafts"]\n',
    "docs/index.md": "# Home\n\n```{toctree}\n:maxdepth: 2\n\nstart\nOld <old>\ngone\nself\n```\n\n"
    ":::{toctree}\n:glob:\n:hidden:\n\nhowto/*\nMoved <howto/moved>\n:::\n",
    "docs/start.md": "(first-steps)=\n# Start\n\n{doc}`howto/a` {doc}`Old </old>` {ref}`in-rst` {ref}`genindex`\n"
    "{doc}`howto/lost`\n{ref}`Here <no-label>`\n[a](howto/a.md#part) [b](#second)\n[c](howto/a.md#no-part)\n\n"
    "```{note}\n[d](absent.md)\n```\n\n```{include} part.md\n```\n\n```{include} no-part.md\n```\n\n"
    "````md\n```{toctree}\nexample\n```\n{doc}`example`\n````\n\n`` {doc}`example` ``\n",
    "docs/part.md": "Included text.\n",
    "docs/old.rst": ".. _in-rst:\n\nOld\n===\n\n.. toctree::\n\n   from-rst.rst\n",
    "docs/from-rst.md": "# From reStructuredText\n",
    "docs/howto/a.md": "# A\n\n## Part\n\n{ref}`first-steps` {doc}`../linked`\n",
    "docs/howto/b.md": "(second)=\n# B\n",
    "docs/howto/deep/c.md": "# Below the pattern\n",
    "docs/linked.md": "# Linked, and in no toctree\n",
    "docs/alone.md": "# Alone\n\n{doc}`start`\n",
    "docs/meant.md": "---\norphan: true\n---\n# Meant to be alone\n",
    "docs/drafts/next.md": "# Excluded\n",
}
# Recorded with Sphinx 9.0.4 and myst-parser 5.2.1.
SPHINX_BROKEN = {
    ("docs/index.md", "gone"),
    ("docs/index.md", "howto/moved"),
    ("docs/start.md", "howto/lost"),
    ("docs/start.md", "no-label"),
    ("docs/start.md", "howto/a.md#no-part"),
    ("docs/start.md", "absent.md"),
    ("docs/start.md", "no-part.md"),
}
SPHINX_UNLISTED = {"docs/alone.md", "docs/howto/deep/c.md", "docs/linked.md"}

MKDOCS = {
    "mkdocs.yml": "site_name: !ENV [SITE_NAME, Shop]\ndocs_dir: pages\nvalidation:\n  anchors: warn\n"
    "markdown_extensions:\n  - admonition\n  - toc:\n      slugify: !!python/name:markdown.extensions.toc.slugify\n"
    "not_in_nav: |\n  /private/*\nexclude_docs: |\n  drafts/\n"
    "nav:\n  - index.md\n  - Gone: gone.md\n  - Guide:\n      - guide/a.md\n      - B: 'guide/b.md'\n"
    "      - Moved: guide/moved.md\n  - Forge: https://example.org/a.md\n",
    "pages/index.md": "# Home\n\n[a](guide/a.md#part) [b](linked.md)\n[c](absent.md)\n[d](guide/a.md#no-part)\n"
    "![e](no-image.png)\n\n```\n[f](example.md)\n```\n",
    "pages/guide/a.md": "# A\n\n## Part\n\n[a](#part) [b](#nowhere)\n\n!!! note\n\n    [c](../lost.md)\n",
    "pages/guide/b.md": "# B\n",
    "pages/guide/c.md": "# Forgotten\n",
    "pages/linked.md": "# Linked, and not in the navigation\n",
    "pages/alone.md": "# Alone\n\n[home](index.md)\n",
    "pages/private/x.md": "# Meant to be alone\n",
    "pages/drafts/next.md": "# Excluded\n",
}
# Recorded with MkDocs 1.6.1.
MKDOCS_BROKEN = {
    ("mkdocs.yml", "gone.md"),
    ("mkdocs.yml", "guide/moved.md"),
    ("pages/index.md", "absent.md"),
    ("pages/index.md", "guide/a.md#no-part"),
    ("pages/index.md", "no-image.png"),
    ("pages/guide/a.md", "#nowhere"),
    ("pages/guide/a.md", "../lost.md"),
}
MKDOCS_UNLISTED = {"pages/alone.md", "pages/guide/c.md", "pages/linked.md"}

if __name__ == "__main__":
    for files, command in ((SPHINX, ["sphinx-build", "-q", "docs", "out"]), (MKDOCS, ["mkdocs", "build"])):
        with tempfile.TemporaryDirectory() as folder:
            Repository(Path(folder), init=False).write(files)
            subprocess.run(command, cwd=folder, check=False)
