"""Changes to a public API in each language, with the verdicts worked out from the language's rules.

A case has the files before and after, and for each declaration that it changes, the impact and some words of the
reason. `MODULE` in a path or a text stands for a name that only this case has.
"""

from typing import NamedTuple

BREAKS, MAY, FINE, NEW = "breaking", "may_break", "compatible", ("compatible", "")

_MAIN_FILES = {
    "python": "MODULE/api.py",
    "typescript": "MODULE/api.ts",
    "javascript": "MODULE/api.js",
    "go": "MODULE/api.go",
    "java": "MODULE/Api.java",
    "rust": "MODULE/src/lib.rs",
    "csharp": "MODULE/Api.cs",
    "ruby": "MODULE/api.rb",
    "kotlin": "MODULE/Api.kt",
    "c": "MODULE/api.h",
}
_PREAMBLES = {".go": "package api\n", ".java": "package MODULE;\n", ".kt": "package MODULE\n"}
_ALWAYS = {"python": {"MODULE/__init__.py": ""}, "rust": {"MODULE/Cargo.toml": '[package]\nname = "MODULE"\n'}}


class Case(NamedTuple):
    language: str
    title: str
    before: str | dict
    after: str | dict
    expected: dict

    def files(self, side, module):
        written = getattr(self, side)
        written = {_MAIN_FILES[self.language]: written} if isinstance(written, str) else written
        named = {path if "MODULE" in path else f"MODULE/{path}": text for path, text in written.items()}
        for path, text in (_ALWAYS.get(self.language, {}) | named).items():
            preamble = "" if text.startswith("package ") else _PREAMBLES.get(path[path.rindex(".") :], "")
            yield path.replace("MODULE", module), f"{preamble}{text}\n".replace("MODULE", module)


def _of(language, *cases):
    return [Case(language, *case) for case in cases]


def _def(before, after, *expected):
    return f"{before} to {after}", f"def f({before}): ...", f"def f({after}): ...", {"f": expected} if expected else {}


_BODY = "\n    total = sum(row.price for row in rows)\n    tax = total * RATE\n    return round(total + tax, 2)\n"
_LONG = ", ".join(f"option_{number}: int = {number}" for number in range(30))
_DATA = "from dataclasses import dataclass, field\n@dataclass\nclass P:\n    x: int\n"
_TS_PACKAGE = '{"name": "MODULE", "exports": "./dist/index.js"}'

CASES = [
    *_of(
        "python",
        _def("a", "a, b", BREAKS, "new required parameter `b`"),
        _def("a", "a, b=1", FINE, "new optional parameter `b`"),
        _def("a, b=1", "a, c=0, b=1", BREAKS, "`b` moved"),
        _def("a, b", "b, a", BREAKS, "`a` and `b` moved"),
        _def("a, b", "a", BREAKS, "`b` was removed"),
        _def("a, *, b, **rest", "a, **rest", MAY, "variadic"),
        _def("a, *rest", "a", BREAKS, "`rest` was removed"),
        _def("*rest", "a=1, *rest", MAY, "starts at another position"),
        _def("a", "b", BREAKS, "renamed to `b`"),
        _def("a, /", "b, /"),
        _def("*args, **kwargs", "*items, **options"),
        _def("*, a, b", "*, b, a"),
        _def("a, b", "a, *, b", BREAKS, "only by name"),
        _def("a", "a, /", BREAKS, "only by position"),
        _def("a, *, b", "a, b", FINE, "both by position and by name"),
        _def("a=1", "a", BREAKS, "now required"),
        _def("a=1", "a=2", MAY, "from `1` to `2`"),
        _def("key=lambda a, b: a", "key=lambda a, b: b", MAY, "default value of `key`"),
        _def("a: int", "a: str", MAY, "from `int` to `str`"),
        _def("a: int", "a: int | None", FINE, "wider"),
        _def("a: 't.Optional[t.List[int]]' = 'x'", '\n    a: None | list[int] = "x",  # Why.\n'),
        ("beyond a symbol's signature", f"def f({_LONG}, z=1): ...", f"def f({_LONG}): ...", {"f": (BREAKS, "`z`")}),
        ("async", "def f(): ...", "async def f(): ...", {"f": (BREAKS, "await")}),
        ("private names", "def _f(a): ...\nclass A:\n  def _g(self): ...", "def _f(): ...\nclass A: ...", {}),
        ("private module", {"_impl.py": "def f(a): ..."}, {"_impl.py": "def f(): ..."}, {}),
        ("tests and examples", {"tests/help.py": "def f(): ...", "test_a.py": "def g(): ..."}, {}, {}),
        (
            "re-export of a private module",
            {"__init__.py": "from ._impl import f", "_impl.py": "def f(a): ...\ndef g(a): ..."},
            {"__init__.py": "from ._impl import f", "_impl.py": "def f(): ...\ndef g(): ..."},
            {"f": (BREAKS, "`a`")},
        ),
        (
            "wildcard",
            {"__init__.py": "from ._impl import *", "_impl.py": "__all__ = ['f']\ndef f(): ...\ndef g(): ..."},
            {"__init__.py": "from ._impl import *", "_impl.py": "__all__ = []"},
            {"f": (BREAKS, "removed")},
        ),
        (
            "dropped re-export",
            {"__init__.py": "from .api import f", "api.py": "def f(): ..."},
            "def f(): ...",
            {"f": (BREAKS, ".f` is no longer exported")},
        ),
        (
            "unlisted",
            "__all__ = ['f', 'g']\ndef f(): ...\ndef g(): ...\ndef h(): ...",
            "__all__ = ['f']\ndef f(): ...\ndef g(): ...",
            {"g": (MAY, "`__all__`")},
        ),
        (
            "imports are no API",
            "from os import path\nimport sys\nlogger = logging.getLogger()\nT = TypeVar('T')",
            "",
            {},
        ),
        ("renamed", f"def total(rows):{_BODY}", f"def gross(rows):{_BODY}", {"total": (BREAKS, "renamed to `gross`")}),
        ("renamed with an alias", "def f(a): ...", "def g(a): ...\nf = g", {"g": NEW}),
        ("moved", "def ship(a): ...", {"api.py": "", "new.py": "def ship(a): ..."}, {"ship": (BREAKS, "moved to")}),
        (
            "moved and imported",
            "def pack(a): ...",
            {"api.py": "from ._new import pack", "_new.py": "def pack(a): ..."},
            {"pack": (FINE, "old name still works")},
        ),
        (
            "imported for types only",
            "def mail(a): ...",
            {"api.py": "if TYPE_CHECKING:\n  from .new import mail", "new.py": "def mail(a): ..."},
            {"mail": (BREAKS, "moved to")},
        ),
        (
            "moved behind its package",
            {"__init__.py": "from .a import sort", "a.py": "def sort(): ..."},
            {"__init__.py": "from .b import sort", "b.py": "def sort(): ..."},
            {"sort": (MAY, "still works")},
        ),
        ("a module becomes a package", "def f(): ...", {"api/__init__.py": "def f(): ..."}, {}),
        (
            "deprecated",
            "def f(): ...\ndef g(): ...",
            "def __getattr__(name):\n  if name == 'f':\n    return 1",
            {"f": (MAY, "`__getattr__`"), "g": (BREAKS, "removed")},
        ),
        ("a class and not its members", "class Gone:\n  def a(self): ...", "", {"Gone": (BREAKS, "removed")}),
        (
            "moved to a base",
            "class A:\n  def run(self, a): ...",
            {"api.py": "from ._b import B as Base\nclass A(Base): ...", "_b.py": "class B:\n  def run(self, a): ..."},
            {},
        ),
        (
            "member of a private base",
            "class _B:\n  def run(self): ...\nclass A(_B): ...\nclass C(_B): ...",
            "class _B: ...\nclass A(_B): ...\nclass C(_B): ...",
            {"_B.run": (BREAKS, "removed")},
        ),
        (
            "an unchanged member that an override hid",
            "class _B:\n  def run(self): ...\nclass A(_B):\n  def run(self, a=1): ...",
            "class _B:\n  def run(self): ...\nclass A(_B): ...",
            {"_B.run": (BREAKS, "`a`")},
        ),
        (
            "inside an unchanged nested class",
            "class A:\n  class B:\n    def run(self): ...\n    def stop(self): ...",
            "class A:\n  class B:\n    def run(self): ...",
            {"A.B.stop": (BREAKS, "removed")},
        ),
        (
            "dropped base",
            "class B:\n  def run(self): ...\nclass A(B): ...",
            "class B:\n  def run(self): ...\nclass A: ...",
            {"A": (BREAKS, "no longer inherits `run`")},
        ),
        (
            "unseen base",
            "class A(x.Map):\n  def get(self): ...\n  def pop(self): super().pop()\n  def __repr__(s): ...",
            "class A(x.Map): ...",
            {"A.get": (MAY, "inherited from `Map`")},
        ),
        ("enum member", "class E(Enum):\n  A = 1\n  B = 2", "class E(Enum):\n  A = 3", {"E.B": (BREAKS, "removed")}),
        (
            "property",
            "class A:\n  def n(self): ...",
            "class A:\n  @property\n  def n(self): ...",
            {"A.n": (BREAKS, "now a property")},
        ),
        (
            "attribute",
            "class A:\n  def __init__(self):\n    self.a, self.b = 1, 2\n    self.c = 3",
            "class A:\n  def __init__(self): self.reset()\n  def reset(self):\n    self.c = 3\n"
            "  @property\n  def a(s): ...",
            {"A.a": (BREAKS, "read-only"), "A.b": (BREAKS, "removed"), "A.reset": NEW},
        ),
        (
            "first constructor",
            "class A: ...",
            "class A:\n  def __init__(self, a): ...",
            {"A.__init__": (BREAKS, "`a`")},
        ),
        ("data class", _DATA, f"{_DATA}    y: int = field(repr=False)", {"P.__init__": (BREAKS, "`y`"), "P.y": NEW}),
        (
            "abstract method",
            "class A(ABC): ...",
            "class A(ABC):\n  @abstractmethod\n  def f(self): ...",
            {"A.f": (BREAKS, "must supply")},
        ),
        ("special method", "class A:\n  def __add__(self, a): ...", "class A:\n  def __add__(self, b): ...", {}),
        ("syntax error", "def f(a): ...\ndef g(): ...", "def f(:\n", {}),
        (
            "re-export of a broken file",
            {"__init__.py": "from .api import *", "api.py": "def f(): ..."},
            {"__init__.py": "from .api import *", "api.py": "x = ((\n"},
            {},
        ),
        (
            "import cycle",
            {"__init__.py": "from .a import *\nfrom .a import x", "a.py": "from . import *\nfrom . import x"},
            {"__init__.py": "from .a import *\nfrom .a import x", "a.py": "from . import x\nclass A(A): ..."},
            {"A": NEW},
        ),
    ),
    *_of(
        "typescript",
        ("required", "export function f(a: A) {}", "export function f(a: A, b: B) {}", {"f": (BREAKS, "`b`")}),
        ("optional", "export const f = (a: A) => 1", "export const f = (a: A, b?: B) => 1", {"f": (FINE, "`b`")}),
        ("names and form", "export function f(a: 'x' | 'y'): T {}", 'export const f = (b: | "y" | "x",): T => {}', {}),
        ("changed type", "export function f(a: Map<A, B>) {}", "export function f(a: A[]) {}", {"f": (MAY, "`A[]`")}),
        (
            "option",
            "export function f(o: {a: 1\n b: 2}) {}",
            "export function f(o: {a: 1; b: 2; c?: 3}) {}",
            {"f": (FINE, "wider")},
        ),
        (
            "unexported",
            "export function f() {}\nfunction g(a) {}",
            "function f() {}\nexport {}",
            {"f": (BREAKS, "public")},
        ),
        (
            "members",
            "export class A { a() {} private b() {} #c() {} d = 1; get e(): T {} set e(v) {} }",
            "export class A { private a() {} readonly d = 1; e: T }",
            {"A.a": (BREAKS, "public"), "A.d": (BREAKS, "read")},
        ),
        (
            "constructor",
            "export class A { constructor(public a: T) {} }",
            "export class A { constructor(a: T) {} }",
            {"A.a": (BREAKS, "removed")},
        ),
        (
            "interface",
            "export interface O { a: T; b?: T\n/** @internal */\nz: T }",
            "export interface O { b: T; c?: T; d: T }",
            {"O.a": (BREAKS, "removed"), "O.b": (MAY, "no longer optional"), "O.c": NEW, "O.d": (MAY, "required")},
        ),
        (
            "moved to a base",
            "export type O = { a: T; b: T }",
            {
                "api.ts": "import type { B } from './b'\nexport type O = B & { b: T }",
                "b.ts": "export type B = { a: T }",
            },
            {"B": NEW},
        ),
        ("async", "export function f(): T {}", "export async function f(): Promise<T> {}", {"f": (BREAKS, "await")}),
        ("union", "export type M = 'a' | 'b'", "export type M = 'a'", {"M": (MAY, "changed")}),
        ("enum", "export enum E { A, B = 2 }", "export enum E { A }", {"E.B": (BREAKS, "removed")}),
        (
            "overloads",
            "export function f(a: A): A\nexport function f(a: any) {}",
            "export function f(a: A): A\nexport function f(a: A, b: B): A\nexport function f(a: any, b?: any) {}",
            {"f": NEW},
        ),
        (
            "re-exported",
            "export function f(a: A) {}",
            {"api.ts": "export { g as f } from './b'", "b.ts": "export function g(a: A) {}"},
            {"f": (FINE, "old name still works"), "g": NEW},
        ),
        (
            "default",
            "export default function make(a: A) {}",
            "export default function (a: A, b: B) {}",
            {"default": (BREAKS, "`b`")},
        ),
        (
            "entry point",
            {"package.json": _TS_PACKAGE, "src/index.ts": "export * from './a'", "src/a.ts": "export let one = 1, two"},
            {"package.json": _TS_PACKAGE, "src/index.ts": "export * from './b'", "src/b.ts": "export let one = 1"},
            {"one (internal)": (MAY, "still works"), "two": (BREAKS, "removed")},
        ),
    ),
    *_of(
        "javascript",
        ("no compiler", "export function f(a) {}", "export function f(a, b) {}", {"f": (MAY, "undefined")}),
        (
            "CommonJS",
            "function f(a) {}\nfunction g() {}\nmodule.exports = { f, g }",
            "exports.f = function (b) {}",
            {"g": (BREAKS, "removed")},
        ),
        (
            "prototype",
            "module.exports = A\nfunction A() {}\nA.prototype.run = function (a, b) {}",
            "module.exports = A\nfunction A() {}\nA.prototype.run = function (b, a) {}",
            {"A.run": (BREAKS, "moved")},
        ),
    ),
    *_of(
        "go",
        ("parameter", "func F(a int) {}\nfunc g() {}", "func F(a, b int) {}", {"F": (BREAKS, "`b`")}),
        ("names", "func F(a int, b int, f func(x T)) (n interface{}) {}", "func F(b, c int, g func(T)) any {}", {}),
        ("results", "func F() int {}", "func F() (int, error) {}", {"F": (BREAKS, "from 1 to 2")}),
        ("variadic", "func F() {}", "func F(o ...Option) {}", {"F": (MAY, "still compile")}),
        (
            "another file",
            "type T struct{}\nfunc (t T) M() {}",
            {"api.go": "type T struct{}", "m.go": "func (x T) M() {}"},
            {},
        ),
        (
            "fields",
            "type T struct { A, B int `a`; c int; D int }",
            "type T struct { A int `b`; D string; E int }",
            {"T.B": (BREAKS, "removed"), "T.D": (MAY, "`string`"), "T.E": NEW},
        ),
        (
            "interface",
            "type I interface { A() }\ntype S interface { s() }",
            "type I interface { A(); B() }\ntype S interface { s(); B() }",
            {"I.B": (BREAKS, "implements"), "S.B": NEW},
        ),
        (
            "embedded",
            "type T struct{}\nfunc (T) M() {}",
            "type T struct{ base }\ntype base struct{}\nfunc (base) M() {}",
            {},
        ),
        ("internal and main", {"internal/a/a.go": "func F() {}", "cmd/m.go": "package main\nfunc G() {}"}, {}, {}),
    ),
    *_of(
        "java",
        (
            "parameter",
            "public class Api { public void f(int a) {} void g() {} }",
            "public class Api { public void f(int a, Map<A, B> b) {} }",
            {"Api.f": (BREAKS, "`b`")},
        ),
        (
            "details",
            "public class Api { public void f(int a) {} }",
            "public class Api { @Deprecated public synchronized void f(@N(1) final int b) {} }",
            {},
        ),
        (
            "overloads",
            "public class Api { public void f() {} public void f(int a) {} public void g(A a) {} }",
            "public class Api { public void f() {} public void g(A a) {} public void g() {} }",
            {"Api.f": (BREAKS, "overload was removed"), "Api.g": NEW},
        ),
        (
            "modifiers",
            "public class Api { public static void f() {} public void g() {} public void h() {} }",
            "public class Api { public void f() {} protected void g() {} public void h() throws E {} }",
            {"Api.f": (BREAKS, "static"), "Api.g": (BREAKS, "protected"), "Api.h": (MAY, "throws")},
        ),
        (
            "implicit constructor",
            "public class Api {}",
            "public class Api { private Api() {} }",
            {"Api.Api": (BREAKS, "lost the public one")},
        ),
        (
            "interface",
            "public interface Api {}",
            "public interface Api { void a(); default void b() {} }",
            {"Api.a": (BREAKS, "implements"), "Api.b": NEW},
        ),
        (
            "moved to a base",
            "public class Api { public void f() {} @Override public String toString() {} }",
            {"Api.java": "public class Api extends B {}", "B.java": "class B { public void f() {} }"},
            {},
        ),
        (
            "implied modifiers",
            "public abstract interface Api { public static final int A = 1; public static enum E {} }",
            "public interface Api { int A = 1; enum E {} interface New {} }",
            {"Api.New": NEW},
        ),
        ("constant", "public enum Api { A(1), B(2) }", "public enum Api { A(3) }", {"Api.B": (BREAKS, "removed")}),
    ),
    *_of(
        "rust",
        ("parameter", "pub fn f(a: u8) {}\npub(crate) fn g() {}", "pub fn f(a: u8, b: u8) {}", {"f": (BREAKS, "`b`")}),
        (
            "spelling",
            "pub fn f(a: Box<fmt::Debug>) {}",
            "#[inline]\npub const fn f(mut b: Box<dyn std::fmt::Debug>) {}",
            {},
        ),
        (
            "private module",
            "mod a { pub fn f() {} }\npub mod b { pub fn g() {} }",
            "pub mod b {}",
            {"g": (BREAKS, "removed")},
        ),
        (
            "re-exported",
            "pub struct S;\nimpl S { pub fn m(&self) {} }",
            {
                "src/lib.rs": "mod a;\nmod b;\npub use crate::a::S;",
                "src/a.rs": "pub struct S;",
                "src/b.rs": "use crate::S;\nimpl S { pub fn m(&mut self) {} }",
            },
            {"S": (FINE, "old name still works"), "S.m": (BREAKS, "`&mut self`")},
        ),
        (
            "variants",
            "pub enum E { A }\n#[non_exhaustive]\npub enum N { A }",
            "pub enum E { A, B(u8) }\n#[non_exhaustive]\npub enum N { A, B }",
            {"E.B": (BREAKS, "`match`"), "N.B": NEW},
        ),
        (
            "fields",
            "pub struct A { pub x: u8 }\npub struct B { x: u8 }\npub struct C { pub x: u8 }",
            "pub struct A { pub x: u8, pub y: u8 }\npub struct B { x: u8, pub y: u8 }\n"
            "pub struct C { pub x: u8, y: u8 }",
            {"A.y": (BREAKS, "builds"), "B.y": NEW, "C": (BREAKS, "build it")},
        ),
        (
            "trait",
            "pub trait T {}",
            "pub trait T { fn a(&self); fn b(&self) {} }",
            {"T.a": (BREAKS, "supply"), "T.b": NEW},
        ),
        (
            "derives",
            "#[derive(Clone, Debug)]\npub struct S;",
            "pub struct S;\nimpl fmt::Debug for S { fn fmt(&self) {} }",
            {"impl Clone for S": (MAY, "removed")},
        ),
        ("program", {"src/main.rs": "pub fn f() {}"}, {"src/main.rs": ""}, {}),
    ),
    *_of(
        "csharp",
        (
            "modifiers",
            "namespace MODULE { public class A { public void F() {} public void G(int a) {} void H() {} } }",
            "namespace MODULE { public class A { public void G(int a, int b = 1) {} } }",
            {"A.F": (BREAKS, "removed"), "A.G": (FINE, "optional")},
        ),
    ),
    *_of(
        "kotlin",
        ("modifiers", "fun f(a: Int) {}\nprivate fun g() {}", "fun f(a: Int, b: Int) {}", {"f": (MAY, "required")}),
    ),
    *_of(
        "ruby",
        (
            "metaprogramming",
            "class Till\n def sum; end\n private\n def x; end\nend",
            "class Till\n define_method(:sum) { 1 }\nend",
            {"Till.sum": (MAY, "do not read")},
        ),
    ),
    *_of("c", ("prototype", "int scale(int a);", "int scale(long a);", {"scale": (MAY, "changed")})),
]
