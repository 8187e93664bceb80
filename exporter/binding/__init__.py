"""Binds names to declarations, across the files of the languages in `exporter.languages.scoped`.

It knows no language: what differs between them is said by their `Rules` and their `Layout`. In the order of reading:

| Modules | Job |
|---|---|
| `binder`, `files`, `results` | The front, and what each file depends on and calls |
| `spaces`, `joining` | The namespaces and types of all files, joined by name |
| `meanings`, `context`, `evaluation` | What an expression means, worked out once |
| `lookup`, `imports`, `members`, `entries` | A name in a scope, a namespace, a type, or one list of declarations |
| `calling`, `callees`, `overloads`, `targets` | A call: its state, its candidates, the one that fits, what then runs |
| `hierarchy`, `overrides` | Which types inherit from which, and which methods take the place of another |

A meaning depends on other meanings, so the lower modules ask for them through `Context.meaning`.
"""
