import pytest

from tests.extract.inline import facts_of, outline, symbols_of


def test_names_kinds_and_spans():
    source = """
        LIMIT = 3
        LIMIT = 4
        count = 0
        name: Final[str] = "a"
        Pair: TypeAlias = tuple
        type Rows[T] = list[T]
        if windows:
            SEPARATOR = ";"

        @register
        class Job:
            RETRIES = 2
            async def run(self):
                LOCAL = 1
                def step():
                    class Result:
                        def show(self): pass
                return step  # stays in the span
                # does not

            # nor does this
    """
    assert outline("a.py", source) == [
        "constant LIMIT 1-1",
        "constant name 4-4",
        "type_alias Pair 5-5",
        "type_alias Rows 6-6",
        "constant SEPARATOR 8-8",
        "class Job 11-18",
        "method Job.run 13-18",
        "function Job.run.step 15-17",
        "class Job.run.step.Result 16-17",
        "method Job.run.step.Result.show 17-17",
    ]


def test_repeats_are_numbered_but_overloads_and_accessors_are_one():
    source = """
        def run(): pass
        def run():
            def step(): pass
        @overload
        def get(a: int): ...
        @typing.overload
        def get(a: str): ...
        def get(a): pass
        def get(): pass
        class A:
            @property
            def size(self): pass
            @size.setter
            def size(self, value): pass
    """
    assert outline("a.py", source) == [
        "function run 1-1",
        "function run~2 2-3",
        "function run~2.step 3-3",
        "function get 5-8",
        "function get~2 9-9",
        "class A 10-14",
        "method A.size 12-14",
    ]
    symbols = symbols_of("a.py", source)
    assert (symbols["get"].signature, symbols["A.size"].signature) == ("def get(a)", "def size(self)")


def test_a_lambda_outside_functions_is_named_for_what_holds_it():
    source = """
        double = lambda x: x * 2
        app.route("/users", lambda: 1)
        atexit.register(lambda: 1)
        HANDLERS = {"add": lambda: 1}
        def f():
            g = lambda: 1
    """
    functions = {name: symbol.anonymous for name, symbol in symbols_of("a.py", source).items() if symbol.complexity}
    assert functions == {
        "double": False,
        'app.route("/users")': True,
        "atexit.register()": True,
        "HANDLERS.add": True,
        "f": False,
    }


def test_exported_means_no_leading_underscore_on_the_way():
    source = """
        class A:
            def run(self):
                def step(): pass
            def _stop(self): pass
        class _B:
            def run(self): pass
    """
    assert [name for name, symbol in symbols_of("a.py", source).items() if symbol.exported] == ["A", "A.run"]


def test_signatures_are_one_line_without_comments_or_values():
    source = """
        async def fetch(
            url: str,  # where from
            retries=3,
        ) -> dict[str, int]:  # noqa
            pass
        class Job(Base, metaclass=Meta): pass
        TOKEN: str = "secret"
    """
    assert [symbol.signature for symbol in facts_of("a.py", source).symbols] == [
        "async def fetch(url: str, retries=3) -> dict[str, int]",
        "class Job(Base, metaclass=Meta)",
        "TOKEN: str",
    ]


@pytest.mark.parametrize(
    ("doc_string", "purpose"),
    [
        ('"""Runs it. Then stops."""', "Runs it."),
        ('r"""\n  Runs v1.2, e.g. on\n  two lines. More."""', "Runs v1.2, e.g. on two lines."),
        ('"""Runs it\n\n  More."""', "Runs it"),
        ('"""Runs it\n  :param a: more."""', "Runs it"),
        ('""', ""),
        ("print('no')", ""),
    ],
)
def test_purpose_is_the_first_sentence(doc_string, purpose):
    facts = facts_of("a.py", f"# licence\n{doc_string}\ndef f():\n  # note\n  {doc_string}\n".encode())
    assert (facts.purpose, facts.symbols[0].purpose) == (purpose, purpose)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('"""Doc."""\nfrom .a import b\n__all__ = ["b"]\n__all__.extend(["c"])\n__version__ = "1"', True),
        ("try:\n  from .a import b\nexcept ImportError:\n  from .c import b", True),
        ("from .a import b\ndef f(): pass", False),
        ("from .a import b\nb()", False),
        ("from __future__ import annotations", False),
        ("", False),
    ],
)
def test_only_re_exports(source, expected):
    assert facts_of("__init__.py", source).only_re_exports is expected
