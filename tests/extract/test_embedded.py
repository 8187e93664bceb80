"""Checks the mechanism for embedded code with a format of its own: JSON, with a string of Python on each line."""

import json

from coresample.extract.languages.embedded.language import embedded_language
from coresample.extract.languages.embedded.projection import Projection
from coresample.extract.languages.python import PYTHON
from coresample.extract.languages.revisions import revision_of


def project(text: str) -> Projection:
    projection = Projection(PYTHON)
    for number, line in enumerate(text.splitlines(), 1):
        for code in json.loads(line).split("\n") if line.startswith('"') else ():
            projection.add_line("pass" if code == "%magic" else code, number, generated=code == "%magic")
    return projection


CELLS = embedded_language("cells", ".cells", PYTHON, project, escaped=True)
TEXT = '0\n"import os\\n%magic"\n0\n"def f(é):\\n\\n    if é:"\n"        os.getcwd()"\n"def g(): f(1)"\n'


def test_facts_are_at_the_lines_of_the_file():
    facts = CELLS.extract(TEXT)
    assert [(each.name, each.start_line, each.end_line) for each in facts.symbols] == [("f", 4, 5), ("g", 6, 6)]
    assert [cost.line for cost in facts.symbols[0].line_costs] == [4]
    assert [each.start_line for each in facts.imports] == [2]
    assert (facts.flow.site_lines, facts.syntax_error_line) == ([5, 6], None)
    assert CELLS.extract(TEXT.replace("f(1)", "f(1 1)")).syntax_error_lines == [6]


def test_generated_code_is_told_from_written_code():
    file = CELLS.parse(TEXT)
    assert [file.origin.is_written(node) for node in file.root.children] == [True, False, True, True]
    assert [file.origin.is_verbatim(node) for node in file.root.children] == [True, False, False, True]


def test_only_a_change_of_escaped_code_is_a_hunk():
    old = revision_of(CELLS, TEXT)
    assert revision_of(CELLS, TEXT.replace("0", "1")).hunks_since(old, []) == []
    assert revision_of(CELLS, TEXT.replace("if é", "if not é")).hunks_since(old, []) == [((4, 5), (4, 5))]
