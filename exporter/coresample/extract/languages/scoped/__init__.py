"""Extracts facts for the languages whose names are resolved by declarations. `resolve.declarations` links their files.

Such a language supplies a query with the captures that `forms.py` lists, a `Dialect` for what the query cannot express,
a `Layout` for its projects, and `Rules` for looking up names. `scoped_language.py` assembles them.

`reader` reads a file in these phases:

| Modules | Job |
|---|---|
| `grammar`, `forms`, `dialect` | Run the query, group its matches by node, and let the language adjust them |
| `scopes`, `variables` | Nest the scopes, and bind the local names of each |
| `outline`, `preambles`, `documentation` | Describe the symbols, with their spans, signatures and purposes |
| `declarations`, `expressions` | List the file's declarations, as `facts.scoped` defines them |
| `sites`, `tokens` | List the calls and the other uses of names |

For `class A { void f(Job job) { job.run(); } }`, the result has the symbols `A` and `A.f`, a declaration for each, and
one call site in `A.f` whose callee is `MEMBER(INSTANCE(NAME("Job")), "run")`.
"""
