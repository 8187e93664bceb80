"""A version that is parsed as an edit of another has the symbols that Python's `ast` gives."""

import ast
from difflib import SequenceMatcher
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coresample.extract.languages.python import PYTHON
from coresample.extract.languages.revisions import Revision

BLOCKS = st.recursive(
    st.sampled_from(["pass", "run()", "run()\n", "run()  # why"]),
    lambda inner: st.tuples(st.sampled_from(["def f{}():", "class C{}:", "if x:"]), st.lists(inner, min_size=1)),
    max_leaves=12,
)


def written(blocks, numbers, indent=""):
    return "".join(
        f"{indent}{block}\n"
        if isinstance(block, str)
        else f"{indent}{block[0].format(next(numbers))}\n{written(block[1], numbers, indent + '    ')}"
        for block in blocks
    )


def followed(before, after, *, with_hunks=True):
    old, new = Revision(PYTHON, before, ()), Revision(PYTHON, after, ())
    old.symbols([])
    codes = SequenceMatcher(None, old.lines, new.lines).get_opcodes()
    new.parse_as_edit_of(
        old, [((a, b), (c, d)) for kind, a, b, c, d in codes if kind != "equal"] if with_hunks else None
    )
    return old, new


@given(st.lists(BLOCKS), st.lists(BLOCKS), st.lists(BLOCKS), st.lists(BLOCKS), st.booleans())
def test_any_edit_gives_the_spans_of_ast(first, went, came, last, with_hunks):
    before, after = (written([*first, *middle, *last], count()) for middle in (went, came))
    _, new = followed(before, after, with_hunks=with_hunks)
    declared = (node for node in ast.walk(ast.parse(after)) if isinstance(node, ast.FunctionDef | ast.ClassDef))
    assert {name.rpartition(".")[2]: (each.start_line, each.end_line) for name, each in new.all_symbols.items()} == {
        node.name: (node.lineno, node.end_lineno) for node in declared
    }


@pytest.mark.parametrize("edited", ["first", "middle", "last"])
def test_an_edit_anywhere_in_a_block_leaves_the_methods_below_unparsed(edited):
    others = "".join(f"\n    def m{number}(self):\n        return [{number}]\n" for number in range(20))
    before = (
        "import a\nimport b\nclass C:\n    def f(self):\n        first()\n        middle()\n        last()\n" + others
    )
    old, new = followed(before, before.replace(edited, "other"))

    def node_in_tenth_method(revision):
        start = revision.source.index(b"[10]") + 1
        return revision._root.descendant_for_byte_range(start, start + 2)

    assert node_in_tenth_method(new).id == node_in_tenth_method(old).id
