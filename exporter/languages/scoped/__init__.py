"""What the languages share in which declarations say what a name means. `exporter.binding` joins their files.

Such a language is a query whose captures have the names that `forms.py` lists, a `Dialect` for what no query can say,
and a `Layout` for its projects.
"""
