"""Each expectation is worked out from what Python does with the code."""

from tests.resolve.marked import Solved, check_calls


def check(source, **others):
    return check_calls({"main.py": source, **{f"{name}.py": text for name, text in others.items()}})


def test_names_resolve_through_scopes():
    check("""
        def helper(): pass
        def outer():
            def helper(): pass
            def inner():
                helper()  # => helper: scope outer.helper
                later()  # => later: scope later
        class Job:
            def helper(self): pass
            def run(self):
                helper()  # => helper: scope helper
        def later(): pass
    """)


def test_whatever_binds_a_name_hides_the_outer_one():
    check("""
        def run(): pass
        def by_parameter(run):
            run()  # => run: undetermined
        def by_loop(jobs):
            for run in jobs.all:
                run()  # => run: undetermined
        def by_with(jobs):
            with jobs.all as run:
                run()  # => run: undetermined
        def by_pattern(job):
            match job:
                case [1, run]:
                    run()  # => run: undetermined
        def by_handler():
            try: pass
            except Exception as run:
                run()  # => run: undetermined
        def by_import():
            from os import run
            run()  # => run: outside
        def by_walrus(job):
            if run := job.next:
                run()  # => run: undetermined
        def by_comprehension(jobs):
            [run() for run in jobs]  # => run: undetermined
            run()  # => run: scope run
        def len(x): pass
        len([])  # => len: scope len
    """)


def test_an_equal_name_resolves_nothing():
    check(
        """
        class Job:
            def run(self): pass
        def start(job):
            job.run()  # => run: undetermined
            elsewhere()  # => elsewhere: undetermined
            job.make().run()  # => make: undetermined; run: undetermined
        """,
        other="def elsewhere(): pass",
    )


def test_imports_aliases_and_re_exports():
    check_calls(
        {
            "pkg/__init__.py": "from .core import run as start\nfrom .more import *",
            "pkg/core.py": "def run(): pass",
            "pkg/more.py": "__all__ = ['extra']\ndef extra(): pass\ndef hidden(): pass",
            "bare/tool.py": "def use(): pass",
            "main.py": """
                import pkg.core, bare.tool
                import pkg.core as c
                from pkg import start, core, extra
                from pkg.more import *
                start()  # => start: import pkg/core.py#run
                core.run()  # => run: import pkg/core.py#run
                c.run()  # => run: import pkg/core.py#run
                pkg.core.run()  # => run: import pkg/core.py#run
                pkg.extra()  # => extra: import pkg/more.py#extra
                bare.tool.use()  # => use: import bare/tool.py#use
                hidden()  # => hidden: undetermined
                print()  # => print: outside
            """,
        }
    )


def test_outside_takes_an_import_a_built_in_or_a_known_type():
    check("""
        import os, requests
        from pathlib import Path
        class Error(Exception):
            def show(self):
                self.with_traceback(None)  # => with_traceback: outside
        def run(path: Path, names: list[str], anything):
            os.path.join("a")  # => join: outside
            ", ".join(names)  # => join: outside
            path.exists()  # => exists: outside
            names[0].strip()  # => strip: outside
            anything.strip()  # => strip: undetermined
            requests.get().json()  # => get: outside; json: undetermined
    """)


def test_unresolved_takes_an_import_into_the_tree():
    check(
        """
        import lib, lazy
        from lib import gone
        from .missing import thing
        gone()  # => gone: unresolved
        lib.gone()  # => gone: unresolved
        thing()  # => thing: unresolved
        lib.__loader__.get_source()  # => get_source: undetermined
        lazy.anything()  # => anything: undetermined
        """,
        lib="def here(): pass",
        lazy="def __getattr__(name): pass",
    )


def test_self_reaches_inherited_members_and_overrides():
    check("""
        class Base:
            def run(self):
                self.step()  # => step: receiver Base.step, Mixin.step, Sub.step
            def step(self): pass
            @classmethod
            def make(cls):
                cls.check()  # => check: receiver Base.check
            @staticmethod
            def check(self):
                self.step()  # => step: undetermined
        class Sub(Base):
            def step(self):
                self.run()  # => run: receiver Base.run
                super().step()  # => super: outside; step: receiver Base.step
        class Mixin:
            def step(self): pass
        class Mixed(Mixin, Base): pass
        class Unrelated:
            def step(self): pass
        Base().step()  # => Base: scope Base; step: flow Base.step
    """)


def test_members_are_found_in_the_order_of_the_mro():
    check("""
        class Top:
            def f(self): pass
        class Left(Top):
            def g(self):
                super().f()  # => super: outside; f: receiver Right.f, Top.f
        class Right(Top):
            def f(self): pass
        class Bottom(Left, Right): pass
        Bottom.f(None)  # => f: receiver Right.f
    """)


def test_a_base_may_be_a_member_or_a_variable():
    check("""
        class Outer:
            class Inner:
                def f(self): pass
        Base = Outer.Inner
        class Heir(Base): pass
        Heir.f(None)  # => f: receiver Outer.Inner.f
    """)


def test_calling_a_class_runs_its_constructor():
    check("""
        class Plain: pass
        class Base:
            def __init__(self): pass
            def __call__(self): pass
        class Heir(Base): pass
        class Both(Base):
            def __new__(cls): pass
        Plain()  # => Plain: scope Plain
        heir = Heir()  # => Heir: scope Base.__init__
        Both()  # => Both: scope Base.__init__, Both.__new__
        heir()  # => heir: flow Base.__call__
    """)


def test_annotations_say_what_a_name_holds():
    check("""
        from typing import Any, Optional, cast
        def first(a: "Job", b: Optional["Job"], c: "dict[str, Job]", d: "type[Job]", e: Any) -> "Job | None":
            a.run()  # => run: flow Job.run
            b.run()  # => run: flow Job.run
            c["x"].run()  # => run: flow Job.run
            d()  # => d: flow Job
            e.run()  # => run: undetermined
            cast(Job, e).run()  # => cast: outside; run: flow Job.run
        class Job:
            parent: "Job"
            def run(self):
                self.parent.run()  # => run: flow Job.run
        first().run()  # => first: scope first; run: flow Job.run
    """)


def test_a_name_holds_what_the_assignments_that_reach_it_gave():
    check("""
        def a(): pass
        def b(): pass
        def c(): pass
        def run(flag):
            f = a
            f = b
            f()  # => f: flow b
            if flag:
                f = c
            f()  # => f: flow b, c
            g = a
            while flag:
                g()  # => g: flow a, b
                g = b
        hook = a
        def replace():
            global hook
            hook = c
        def fire():
            hook()  # => hook: flow a, c
    """)


def test_values_pass_through_arguments_returns_attributes_and_containers():
    check("""
        def a(): pass
        def b(): pass
        def same(f): return f
        def pair(): return a, b
        class Bus:
            def __init__(self, on_error):
                self.on_error = on_error
                self.listeners = []
            def listen(self, *, listener):
                self.listeners.append(listener)
            def fire(self):
                self.on_error()  # => on_error: flow a
                for listener in self.listeners:
                    listener()  # => listener: flow b
        Bus(a).listen(listener=b)
        same(a)()  # => same: scope same; : flow a
        same(b)()  # => same: scope same; : flow b
        _, second = pair()
        second()  # => second: flow b
        TABLE = {"a": a, "b": b}
        TABLE["a"]()  # => : flow a
        def dispatch(name):
            TABLE[name]()  # => : flow a, b
    """)


def test_applying_a_decorator_is_a_call_and_the_name_also_holds_its_result():
    check("""
        import functools, flask
        def replacing(f):
            def wrapper():
                f()  # => f: flow replaced
            return wrapper
        def wrapping(f):
            @functools.wraps(f)
            def wrapper(): pass
            return wrapper
        @replacing  # => replacing: scope replacing
        def replaced(): pass
        @wrapping
        def wrapped(): pass
        @flask.route("/")  # => route: outside; : undetermined
        def routed(): pass
        replaced()  # => replaced: scope replaced, replacing.wrapper
        wrapped()  # => wrapped: scope wrapped, wrapping.wrapper
        routed()  # => routed: scope routed
    """)


def test_the_calls_that_statements_make_are_sites_where_they_can_be_resolved():
    check("""
        class Lock(Exception):
            def __enter__(self): return self
            def __exit__(self, *error): pass
            def __iter__(self): yield self
            def free(self): pass
        def run(lock: Lock, other):
            with lock as held:  # => __enter__: flow Lock.__enter__; __exit__: flow Lock.__exit__
                held.free()  # => free: flow Lock.free
            for each in lock:  # => __iter__: flow Lock.__iter__
                each.free()  # => free: flow Lock.free
            for each in other:  # => none
                raise Lock  # => Lock: flow Lock
    """)


def test_a_site_has_the_line_of_its_name_and_the_innermost_symbol_as_its_caller():
    source = """
        LIMIT = one()
        class Job:
            size = two()
            @three
            def run(self):
                return (lambda: self
                    .four(f"{five()}"))
        six()
    """
    assert [
        (line, caller, verdict.partition(":")[0]) for _, line, caller, verdict in Solved({"a.py": source}).sites()
    ] == [
        (1, "LIMIT", "one"),
        (3, "Job", "two"),
        (4, "Job", "three"),
        (7, "Job.run", "five"),
        (7, "Job.run", "four"),
        (8, "(file)", "six"),
    ]


def test_uses_are_the_symbols_that_code_names_without_calling():
    source = """
        from lib import LIMIT, Base, unused
        def callback(): pass
        def called(): called
        class Job(Base):
            def __init__(self): pass
            @property
            def size(self): pass
            def run(self, other: Base, unused):
                print(callback, LIMIT, self.size, unused, unused.size)
                called()
        Job()
    """
    solved = Solved({"main.py": source, "lib.py": "LIMIT = 1\nclass Base: pass\ndef unused(): pass"})
    assert solved.uses("main.py") == {
        "Job uses lib.py#Base",
        "Job.run uses lib.py#Base",
        "Job.run uses lib.py#LIMIT",
        "Job.run uses callback",
        "Job.run uses Job.size",
        "(file) uses Job",
    }
