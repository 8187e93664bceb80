"""Builds a map of a project's declarations and calls by asking a language server, and resolves calls with that map.

The result is one `CodeMap` for each language, stored in `.codemap/`. `building` runs these phases:

1. Start the server that the language's `Adapter` names, and wait until it has indexed (`launching`, `client`).
2. Ask for each file's symbols, which become nodes (`outline`), and for their calls (`call_collector`). A refresh asks
   only about the files that an edit can affect (`refreshing`).
3. Match each callee's location to a node, give the nodes their ids (`graph`), and check and write the map.

For example, the server says that `job.run()` in `main` leads to line 8 of `jobs.py`. The node there is `Job.run`, so
the map gets an edge from `code:app.main` to `code:jobs.Job.run`.

`questions` answers queries from a stored map, and `call_matching` uses one to resolve a snapshot's calls. Only `client`
and the modules that build a map import the LSP libraries.
"""
