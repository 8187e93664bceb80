"""Suggests how to simplify a complex function: statements to extract into a new function, and a guard clause.

The result for a function is up to three extractions that do not overlap, and at most one guard clause. Each comes with
the function's own complexity after that one change. Where the analysis is unsure, it suggests nothing.

1. `reader.py` turns the function into a control-flow graph (`graph.py`). It knows a language only through the `Syntax`
   table (`table.py`) in that language's folder.
2. `dataflow.py` finds, for each step, the variables that are live, that may be unassigned, and that closures hold.
3. `extractions.py` tries the runs of statements in each block, drops those that are unsafe to move, and ranks the rest.
4. `guards.py` looks for an `if` whose long branch could lose a level.

    def report(rows, limit):
        total = 0
        for row in rows:         # These three lines can be extracted. `rows`, `limit` and `total` are live before
            if row > limit:      # them and are used in them, so they go in. `total` is assigned in them and is live
                total += row     # after them, so it comes out. `row` is not live after them, so it stays inside.
        return total
"""
