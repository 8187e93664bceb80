"""Binds names to declarations, for the languages in `coresample.extract.languages.scoped`, such as Go, Java and C++.

The result is one `BoundFile` for each file: where its imports lead, which symbols it uses, and what each of its calls
can run. The code is the same for every language. The differences are in each language's `Rules` and `Layout`.

There are three phases:

1. Build the symbol table. The declarations of all files go into one tree of namespaces, in which a type is a namespace
   too. Extensions are added last, because the type that they extend must be resolved first.
2. Resolve expressions on demand. A name is looked up from its scope outwards, and a member in its owner's type and that
   type's ancestors. `Context.resolve` memoizes each `Resolution`, and the lower modules call back through it.
3. Resolve each call. Find the functions that its callee names, choose the overload that fits the arguments, and add the
   overrides that dynamic dispatch could run.

For example, take this Java:

    class Job { void run() {} }
    class Retry extends Job { void run() {} }
    class Main { void start(Job job) { job.run(); } }

The extractor records the callee as `MEMBER(INSTANCE(NAME("Job")), "run")`. The name resolves to the type `Job`, and the
member to `Job.run`. `Retry` overrides that, so the call's targets are `Job.run` and `Retry.run`.

| Modules | Job |
|---|---|
| `binder`, `file_binder`, `results`, `file_calls` | The entry point, and each file's result |
| `namespaces`, `symbol_table` | Phase 1: the data structures, and how they are filled |
| `resolutions`, `context`, `evaluation`, `element_types` | Phase 2: expressions |
| `lookup`, `imports`, `members`, `entries` | Phase 2: a name in a scope, an import, a type or a list of entries |
| `calls`, `extensions`, `overloads`, `targets` | Phase 3: a call's state, its candidates and its targets |
| `hierarchy`, `overrides`, `outside_types` | Inheritance between types, and between their methods |
"""
