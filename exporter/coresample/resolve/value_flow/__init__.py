"""Resolves calls by following values through the program, for Python, JavaScript and TypeScript.

The result gives each call site a state and the functions that it can run, and lists the symbols that each file uses
without calling them. This is a demand-driven, context-insensitive points-to analysis. It is the same for every
language, apart from the language's `Conventions` and its import resolver.

There are four phases:

1. Put the expressions of all files into one table, whose rows are called nodes (`program`).
2. Compute the base classes of every class, and build the class hierarchy (`phases`, `hierarchy`).
3. Compute the set of values that each callee can hold. When a callee gains a function, pass the call's arguments to
   that function's parameters, and recompute whatever read them. Repeat until nothing grows (`phases`).
4. Turn each callee's values into a state and targets (`verdicts`), and find the symbols that each expression names
   (`named_symbols`). `file_calls` puts these into one table for each file, with the ways that no site shows
   (`exposures`). Pytest's `fixtures` are passed to their tests before phase 3.

For example:

    def start(job): job.run()
    start(Job())

At first `job` holds only "whatever unseen callers pass". The second line passes an instance of `Job` to it, so
`job.run` is recomputed and gains the function `Job.run`, which becomes the call's target.

The `Solver` of phase 3 is built from four classes, each of which extends the one before. `Fixpoint` has the worklist,
`Heap` has stored values, `Members` has attribute lookup, and `Solver` has one rule for each operation. `values` defines
how a value is encoded.
"""

from coresample.resolve.value_flow.file_calls import solve_calls

__all__ = ["solve_calls"]
