"""What the languages share in which declarations say what a name means. `exporter.binding` joins their files.

Such a language is a query whose captures have the names that `forms.py` lists, a `Dialect` for what no query can say,
a `Layout` for its projects, and `Rules` for its names. Its `__init__.py` holds the rules and only names the rest, as
`Deferred`, because every parser process imports it, whichever languages the repository has.
"""
