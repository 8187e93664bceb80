import pytest

from tests.extract.inline import facts_of, outline, symbols_of


@pytest.mark.parametrize("path", ["a.js", "a.ts", "a.tsx"])
def test_names_kinds_and_spans(path):
    source = """
        const LIMIT = 3, fs = require("fs");
        let count = 0;
        function* run() {
          const step = () => {};
          const local = 1;
          items.map(x => x);
        }
        const stop = async function () {};
        class Job {
          constructor() {}
          handle = () => {};
          get size() {}
          set size(value) {}
          static get size() {}
        }
        const api = { load() {}, nested: { save: () => {} } };
        Job.prototype.old = function () {};
        const Other = class { run() {} };
    """
    assert outline(path, source) == [
        "constant LIMIT 1-1",
        "function run 3-7",
        "function run.step 4-4",
        "function stop 8-8",
        "class Job 9-15",
        "method Job.constructor 10-10",
        "method Job.handle 11-11",
        "method Job.size 12-13",
        "method Job.size~2 14-14",
        "constant api 16-16",
        "method api.load 16-16",
        "function api.nested.save 16-16",
        "function Job.prototype.old 17-17",
        "class Other 18-18",
        "method Other.run 18-18",
    ]


def test_an_anonymous_function_is_named_for_what_it_is_passed_to():
    source = """
        app.get("/users", (request) => { function reply() {} });
        app.get('/users', () => {});
        test(`adds`, function () { it("inner", () => {}) });
        fetch(url).then(() => {});
        app.use(function logger() {});
        (() => {})();
        const Button = memo(() => {});
        export default () => {};
    """
    functions = {name: symbol.anonymous for name, symbol in symbols_of("a.js", source).items() if symbol.complexity}
    assert functions == {
        'app.get("/users")': True,
        'app.get("/users").reply': False,
        'app.get("/users")~2': True,
        'test("adds")': True,
        "fetch.then()": True,
        "logger": False,
        "(anonymous)": True,
        "Button.memo()": True,
        "default": False,
    }


@pytest.mark.parametrize("path", ["a.js", "a.ts"])
def test_a_function_that_a_field_wraps_is_named_for_the_field(path):
    source = """
        class App {
          onKey = debounce(() => {});
          onMove = debounce(() => {});
          #onDrop = batched(debounce(() => {}, 10));
          "in quotes" = debounce(() => {});
        }
    """
    assert list(symbols_of(path, source)) == [
        "App",
        "App.onKey.debounce()",
        "App.onMove.debounce()",
        "App.#onDrop.debounce()",
        "App.debounce()",
    ]


def test_typescript_declarations():
    source = """
        interface Shape { area(): number }
        type Id = string;
        enum Colour { Red }
        namespace Tools { export const SIZE = 1; export function cut() {} }
        function parse(a: string): void;
        function parse(a: number): void;
        function parse(a: unknown) {}
        @Component()
        abstract class Base {
          abstract draw(): void;
          move(a: string): void;
          @log
          move(a: unknown) {}
        }
        declare module "other" { function load(): void }
    """
    assert outline("a.ts", source) == [
        "interface Shape 1-1",
        "type_alias Id 2-2",
        "enum Colour 3-3",
        "module Tools 4-4",
        "constant Tools.SIZE 4-4",
        "function Tools.cut 4-4",
        "function parse 5-7",
        "class Base 9-14",
        "method Base.draw 10-10",
        "method Base.move 11-13",
        "module other 15-15",
        "function other.load 15-15",
    ]


@pytest.mark.parametrize(
    ("source", "exported"),
    [
        ("export function a() { function inner() {} }; function b() {}; const c = 1; export { c as d }", ["a", "c"]),
        ("export class A { run() {} private stop() {} #hide() {} }; class B { run() {} }", ["A", "A.run"]),
        ("function a() {}; export default a", ["a"]),
        ("export default { run() {} }", ["default.run"]),
        ("export namespace N { export const A = 1; const B = 2 }", ["N", "N.A"]),
        ("function a() {}; function b() {}; module.exports = { a, c() {} }", ["a", "module.exports.c"]),
        ("exports.a = () => {}; other.b = () => {}", ["exports.a"]),
    ],
)
def test_exported(source, exported):
    assert [name for name, symbol in symbols_of("a.ts", source).items() if symbol.exported] == exported


def test_signatures_and_purposes():
    source = """
        /** Copyright the authors. */

        /** Job tools. More. */
        import "a";
        /**
         * Loads a job
         * @param id which one
         */
        export async function load(
          id: string, // which one
        ): Promise<Job> {}
        /** Stops it. Twice. */
        export const stop = (job: Job): void => {};
        // Not documentation.
        const TOKEN: string = "secret";
        class Job<T> extends Base {
          /** Runs. */
          @log
          static run() {}
        }
    """
    facts = facts_of("a.ts", source)
    assert facts.purpose == "Job tools."
    assert [(symbol.signature, symbol.purpose) for symbol in facts.symbols] == [
        ("async function load(id: string): Promise<Job>", "Loads a job"),
        ("stop = (job: Job): void =>", "Stops it."),
        ("const TOKEN: string", ""),
        ("class Job<T> extends Base", ""),
        ("static run()", "Runs."),
    ]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('// all\nexport * from "./a"; export { b } from "./b"; import c from "./c"; export default c', True),
        ('"use strict"; const a = require("./a"); module.exports = { a, b: require("./b") }', True),
        ('export * from "./a"; export let b = 1', False),
        ('export * from "./a"; start()', False),
        ('import "./a"', False),
    ],
)
def test_only_re_exports(source, expected):
    assert facts_of("index.js", source).only_re_exports is expected
