"""The facts of Jupyter notebooks. Expected lines are found by searching the file's own text."""

import json
from dataclasses import replace

import pytest

from coresample.extract import file_facts
from coresample.inputs.files.content import Content
from coresample.support.notebooks.cell_text import cell_text, is_damaged
from tests.extract.conformance.cases import CASES
from tests.extract.conformance.sample import FOLDER, SAMPLES, Project
from tests.extract.inline import check_links, facts_of
from tests.helpers.notebooks import LAYOUTS, line_of, notebook
from tests.resolve.marked import Solved

BRANCHING = "def pick(a):\n    if a:\n\n        return helper()\n    return 0"


def facts(*cells, **options):
    return facts_of("a.ipynb", notebook(*cells, **options).encode())


def whole_facts(text):
    return file_facts.facts_of("a.ipynb", Content(text.encode(), b"", too_large=False))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_facts_are_at_the_lines_of_the_file(layout):
    text = notebook("md:def prose(): pass", "import os\n\nos.sep", BRANCHING, layout=layout, output="def shown(): pass")
    found = whole_facts(text)
    (symbol,) = found.symbols
    assert (symbol.name, symbol.complexity.cognitive, found.loc) == ("pick", 1, 6)
    assert (symbol.start_line, symbol.end_line) == (line_of(text, "def pick"), line_of(text, "return 0"))
    assert [each.start_line for each in found.code.imports] == [line_of(text, "import os")]
    assert found.site_lines == [line_of(text, "helper()")]


@pytest.mark.parametrize(
    ("cell", "called"),
    [
        ("%matplotlib inline\nf()", "f"),
        ("%%bash\ng()\nif [ -f x ]; then", ""),
        ("# Install\n%%capture\n!pip install a \\\n  b\nf()", "f"),
        ("%%time\nf()", "f"),
        ("%%writefile a.py\ng()", ""),
        ("%timeit -n 10 -r3 f()\nx = %time g()", "f g"),
        ("%time for a in b: f()", "f"),
        ("a, b = !echo it's (\nf()", "f"),
        ("for a in b:\n    !rm {a}\nf()", "f"),
        ("f?\n??g\nnp.*load*?\nh()  # why?", "h"),
        ("x = (1\n  % f())\ny = (1\n  != g())", "f g"),
        ('s = """\n%%bash\n!a """; f("a=%d" % 1)', "f"),
        ("pip install a", ""),
        ("  f()\n  g()", "f g"),
        (">>> for a in b:\n...     f()", "f"),
        ("await f()\nasync with g(): pass", "f g"),
    ],
)
def test_ipython_syntax_is_no_error_and_keeps_its_calls(cell, called):
    solved = Solved({"a.ipynb": notebook(cell)})
    assert (solved.facts["a.ipynb"].syntax_error_line, solved.facts["a.ipynb"].skipped_cell_line) == (None, None)
    assert " ".join(verdict.partition(":")[0] for *_, verdict in solved.sites()) == called


@pytest.mark.parametrize(
    ("cell", "is_error", "kept"),
    [
        ("your answer (here", False, []),
        ('x = """', False, []),
        ("for a in b:", False, []),
        ("def broken(:\n    [", True, []),
        ('import os\nx = """', True, []),
        ("def typo():\n    return 1 1", True, ["typo"]),
    ],
)
def test_a_broken_cell_costs_no_other_and_is_an_error_only_if_it_declares_something(cell, is_error, kept):
    found = facts("def before(): pass", cell, 'def after():\n    """Says."""')
    assert [symbol.name for symbol in found.symbols] == ["before", *kept, "after"]
    assert (bool(found.syntax_error_line), bool(found.skipped_cell_line)) == (is_error, not is_error)


def test_a_call_runs_the_definition_above_it():
    solved = Solved({"a.ipynb": notebook("def f(): pass", "f()", "def f(): pass", "f()")})
    assert [verdict.split()[-1] for *_, verdict in solved.sites()] == ["f", "f~2"]


@pytest.mark.parametrize(
    ("cell", "edges"),
    [
        ("import near", ["imports work/near.py 1"]),
        ("import far", ["imports pypi:far 1"]),
        ("sys.path.append('../lib')\nimport far", ["imports lib/far.py 1"]),
        ("p = os.path.abspath(os.path.join('..', 'lib'))\nsys.path.insert(0, p)\nimport far", ["imports lib/far.py 1"]),
        ("sys.path.append(str(Path.cwd().parent / 'lib'))\nimport far", ["imports lib/far.py 1"]),
        ("sys.path.append(os.path.join(root, 'lib'))\nimport far", ["imports pypi:far 1"]),
        ("%run -i ../lib/far.py 1", ["imports lib/far.py 1"]),
        ('%run "./set up"\nload()', ["imports work/set up.ipynb 1", "references work/set up.ipynb#load 1"]),
        ("%run gone.ipynb\n%run $name", ["unresolved %run gone.ipynb"]),
        ("import a", ["imports pypi:a 1"]),
    ],
)
def test_imports_start_in_the_notebooks_folder(cell, edges):
    files = dict.fromkeys(("work/__init__.py", "work/near.py", "lib/far.py"), "")
    files |= {"work/set up.ipynb": notebook("def load(): pass"), "work/a.ipynb": notebook(cell)}
    check_links(files, "work/a.ipynb", *edges)


@pytest.mark.parametrize("language", ["R", "julia"])
def test_another_kernel_is_not_read_as_python(language):
    found = whole_facts(notebook("x = f(1)", language=language))
    assert (found.code, found.kernel, found.loc) == (None, language.lower(), 1)


GOOD = notebook("x = 1", output="private")


@pytest.mark.parametrize(
    "text",
    [
        GOOD[:-9],
        GOOD + "x",
        GOOD.replace('   "outputs', '<<<<<<< HEAD\n   "outputs'),
        "[" * 9999,
        '{"cells": [3]}',
        "{}",
    ],
    ids=range(6),
)
def test_a_damaged_file_is_a_syntax_error_and_shows_nothing(text):
    assert whole_facts(text).code.syntax_error_line
    assert cell_text(text).strip() == "# %% [not a valid notebook]"


def test_a_pointer_of_git_lfs_is_no_syntax_error_and_has_no_cells_to_compare():
    pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n"
    assert (whole_facts(pointer).code, is_damaged(cell_text(pointer))) == (None, True)


def test_a_file_as_people_save_it_gives_the_same_facts():
    text = notebook("md:é", BRANCHING, "# %% [markdown]\ndef g(): pass").replace(
        '"metadata": {}', '"metadata": {"a": NaN}'
    )
    saved = "\ufeff" + text.replace("\n", "\r\n").replace("\\n", "\\r\\n")
    assert facts_of("A.IPYNB", saved.encode()) == facts_of("a.ipynb", text.encode())
    assert [symbol.name for symbol in facts_of("a.ipynb", text.encode()).symbols] == ["pick", "g"]


def as_notebook(source):
    """Write a notebook of one cell that has each line of the code on the same line of its file."""
    lines = ",\n".join(map(json.dumps, source.splitlines(keepends=True)))
    return f'{{"cells": [{{"cell_type": "code", "source": [{lines}]}}]}}\n'


def sample_with_notebook(stem):
    """Return Python's conformance sample with one of its modules as a notebook."""
    project = Project(
        (FOLDER / "python.txt")
        .read_text()
        .split("=== renaming")[0]
        .replace(f"=== src/app/{stem}.py", f"=== src/app/{stem}.ipynb")
    )
    path = f"src/app/{stem}.ipynb"
    project.files[path] = as_notebook(project.files[path])
    return replace(SAMPLES["python"], project=project)


IN_CALLER = [case for case in CASES if case.endswith(("_import", "_call")) and case not in SAMPLES["python"].cannot]
IN_DECLARER = [
    "symbols",
    "signatures",
    "doc_comments",
    "exported",
    "complexity",
    "self_call",
    "saved_otherwise",
    "syntax_error",
]


@pytest.mark.parametrize(("stem", "cases"), [("main", IN_CALLER), ("job", IN_DECLARER)], ids=["main", "job"])
def test_pythons_conformance_cases_hold_in_a_notebook(stem, cases):
    sample = sample_with_notebook(stem)
    assert f"src/app/{stem}.ipynb" in sample.project.solved.facts
    for case in cases:
        CASES[case](sample)
