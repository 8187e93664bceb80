"""What the languages share in which declarations say what a name means. `exporter.binding` joins their files.

Such a language is a query whose captures have the names that `forms.py` lists, a `Dialect` for what no query can say,
a `Layout` for its projects, and `Rules` for its names. Its `__init__.py` holds the rules and only names the rest, as
`Deferred`, because every parser process imports it, whichever languages the repository has.

A file is read in this order, which `reader` drives:

| Modules | Job |
|---|---|
| `grammar`, `forms`, `dialect` | The query's matches, gathered by node and refined by the language |
| `scopes`, `variables` | What lies inside what, and the local names of each stretch |
| `outline`, `preambles`, `documentation` | The symbols, with their spans, signatures and purposes |
| `declarations`, `expressions` | What the file declares, in the terms of `facts` |
| `sites`, `tokens` | Its calls and its uses of names |
"""
