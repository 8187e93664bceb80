"""Finds the blocks of code that were copied, exactly or with consistent renames, in near linear time.

1. `repeats.py` finds the maximal repeats in the sequence of seeds, each with all of its places at once.
2. `blocks.py` turns a repeat into blocks of tokens, whose renames are consistent and which end at whole lines.
3. `judging.py` drops tables of data, and code that has only its outline in common.

The core then drops the groups that say nothing new (`query_core/graph/distinct_groups.py`).
"""
