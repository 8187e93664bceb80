"""Each expectation is worked out from what the language does with the code. TypeScript must agree on all of them."""

import pytest

from tests.resolve.marked import check_calls


@pytest.fixture(params=["js", "ts", "tsx"])
def check(request):
    return lambda source, **others: check_calls(
        {f"main.{request.param}": source, **{f"{name}.js": text for name, text in others.items()}}
    )


def test_names_resolve_through_scopes_and_hoisting(check):
    check("""
        helper(); // => helper: scope helper
        function helper() {}
        function outer() {
          const helper = () => later(); // => later: scope later
          helper(); // => helper: scope outer.helper
        }
        const later = function again() { again(); }; // => again: scope later
    """)


def test_whatever_binds_a_name_hides_the_outer_one(check):
    check("""
        function run() {}
        function byParameter(run) { run(); } // => run: undetermined
        function byPattern({ a: [run] }) { run(); } // => run: undetermined
        function byLoop(jobs) { for (const run of jobs) run(); } // => run: undetermined
        function byCatch() { try {} catch (run) { run(); } } // => run: undetermined
        function byVar(job) { { var run = job; } run(); } // => run: undetermined
        function byBlock(job) {
          { const run = job; run(); } // => run: undetermined
          run(); // => run: scope run
        }
        function byGlobal(fetch) { fetch(); } // => fetch: undetermined
    """)


def test_an_equal_name_resolves_nothing(check):
    check(
        """
        class Job { run() {} }
        export function start(job) {
          job.run(); // => run: undetermined
          elsewhere(); // => elsewhere: undetermined
        }
        """,
        other="export function elsewhere() {}",
    )


def test_imports_aliases_and_re_exports(check):
    check(
        """
        import main, { run as start, gone } from "./lib.js";
        import * as all from "./barrel.js";
        import { lost } from "./missing.js";
        main(); // => main: import lib.js#default
        start(); // => start: import lib.js#run
        all.run(); // => run: import lib.js#run
        all.renamed(); // => renamed: import lib.js#default
        all.inner.run(); // => run: import lib.js#run
        gone(); // => gone: unresolved
        lost(); // => lost: unresolved
        const { run } = await import("./lib.js"); // => import: outside
        run(); // => run: import lib.js#run
        """,
        lib="export function run() {}\nexport default () => {};",
        barrel="""
            export * from "./lib.js";
            export { default as renamed } from "./lib.js";
            export * as inner from "./lib.js";
        """,
    )


def test_commonjs(check):
    check(
        """
        const whole = require("./whole"), { one } = require("./members");
        var passed = require("./passing");
        whole(); // => whole: import whole.js#make
        whole.extra(); // => extra: import whole.js#make.extra
        one(); // => one: import members.js#exports.one
        require("./computed").any(); // => require: outside; any: undetermined
        passed.two(); // => two: import object.js#two
        """,
        computed="exports[name] = make();",
        whole="function make() {}\nmake.extra = function () {};\nmodule.exports = make;",
        members="exports.one = function () {};",
        object="function two() {}\nmodule.exports = { two };",
        passing='module.exports = require("./object");',
    )


def test_outside_takes_an_import_a_built_in_or_a_known_type(check):
    check("""
        import fs from "node:fs";
        import { make } from "package";
        fs.promises.readFile(); // => readFile: outside
        globalThis.setTimeout(); // => setTimeout: outside
        [1].map(String); // => map: outside
        new Date().getTime(); // => Date: outside; getTime: outside
        make().run(); // => make: outside; run: undetermined
    """)


def test_this_super_and_constructors(check):
    check("""
        class Base {
          constructor() { this.step(); } // => step: receiver Base.step, Sub.step
          step() {}
          #own() {}
          later = () => this.#own(); // => #own: receiver Base.#own
          static make() { this.check(); } // => check: receiver Base.check
          static check() { this.step(); } // => step: undetermined
          lost() { return function () { this.step(); }; } // => step: undetermined
        }
        class Sub extends Base {
          constructor() { super(); } // => super: scope Base.constructor
          step() { super.step(); } // => step: receiver Base.step
        }
        class Heir extends Base {}
        class Plain {}
        new Heir().step(); // => Heir: scope Base.constructor; step: flow Base.step
        new Plain(); // => Plain: scope Plain
        Heir.make(); // => make: receiver Base.make
    """)


def test_prototypes_and_object_literals(check):
    check("""
        function Job() { this.run(); } // => run: flow Job.prototype.run
        Job.prototype.run = function () { this.stop(); }; // => stop: flow Job.prototype.stop
        Job.prototype.stop = function () {};
        new Job().run(); // => Job: scope Job; run: flow Job.prototype.run
        const api = { load() { this.save(); }, save() {} }; // => save: flow api.save
        const more = { ...api, other() {} };
        more.load(); // => load: flow api.load
    """)


def test_values_pass_through_variables_arguments_returns_and_containers(check):
    check("""
        function a() {}
        function b() {}
        let hook = a;
        function replace() { hook = b; }
        hook(); // => hook: flow a, b
        const same = (f) => f;
        same(a)(); // => same: scope same; : flow a
        function take({ onDone }, second) {
          onDone(); // => onDone: flow b
          second.call(null); // => call: flow a
        }
        take({ onDone: b }, a.bind(null));
        const listeners = [], table = new Map();
        listeners.push(a);
        table.set("b", b);
        listeners.forEach((listener) => listener()); // => forEach: outside; listener: flow a
        table.get("b")(); // => get: outside; : flow b
    """)


def test_applying_a_decorator_is_a_call(check):
    check("""
        function mark() {}
        @mark // => mark: scope mark
        class Job {
          @mark // => mark: scope mark
          run() {}
        }
    """)


@pytest.mark.parametrize("path", ["main.jsx", "main.tsx"])
def test_an_element_of_a_component_is_a_call(path):
    source = """
        function save() {}
        function div() {}
        const Button = ({ onClick }) => onClick(); // => onClick: flow save
        const ui = { Button };
        const page = (
          <div // => none
          ><Button onClick={save} // => Button: scope Button
          ><ui.Button // => Button: flow Button
          /></Button></div>
        );
    """
    check_calls({path: source})
