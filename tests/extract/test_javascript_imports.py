import json

import pytest

from tests.extract.inline import check_links, empty, links_of, target_of

LIBRARY = {"lib.ts": "export function f() {}; export class Job {}; export default function main() {}"}

ALIASES = {
    "tsconfig.json": """{
        // Comments and trailing commas are allowed.
        "extends": ["@absent/tsconfig", "./config/base"], /* "paths": {} */
    }""",
    "config/base.json": json.dumps(
        {"compilerOptions": {"paths": {"@/*": ["../gone/*", "../src/*"], "@/ui/*": ["../ui/*"], "one": ["../src/b"]}}}
    ),
    "src/b.ts": "",
    "src/ui/c.ts": "",
    "ui/c.ts": "",
}

WORKSPACE = {
    "package.json": json.dumps({"name": "top", "workspaces": ["packages/*"], "imports": {"#own/*": "./own/*.js"}}),
    "own/b.ts": "",
    "packages/core/package.json": json.dumps({"name": "@acme/core", "main": "dist/index.js"}),
    "packages/core/src/index.ts": "",
    "packages/core/src/extra.ts": "",
    "packages/ui/package.json": json.dumps(
        {"name": "ui", "exports": {".": {"types": "./out/main.d.ts"}, "./parts/*": {"import": "./out/p/*.js"}}}
    ),
    "packages/ui/tsconfig.json": json.dumps({"compilerOptions": {"rootDir": "code", "outDir": "out"}}),
    "packages/ui/code/main.tsx": "",
    "packages/ui/code/p/button.tsx": "",
    "examples/react/package.json": json.dumps({"name": "react"}),
    "examples/react/index.js": "",
}


@pytest.mark.parametrize(
    ("files", "specifier", "target"),
    [
        (empty("app/b.ts"), "./b", "app/b.ts"),
        (empty("app/b.ts"), "./b.js", "app/b.ts"),
        (empty("app/b.mts"), "./b.mjs", "app/b.mts"),
        (empty("app/b.js", "app/b.d.ts"), "./b", "app/b.js"),
        (empty("app/b.d.ts"), "./b.js", "app/b.d.ts"),
        (empty("app/b.service.ts"), "./b.service", "app/b.service.ts"),
        (empty("app/b/index.tsx"), "./b", "app/b/index.tsx"),
        (empty("app.ts", "app/index.ts"), ".", "app/index.ts"),
        (empty("index.js"), "..", "index.js"),
        ({"package.json": '{"main": "lib/x"}', "lib/x.js": ""}, "../", "lib/x.js"),
        (empty("app/data.json"), "./data.json", "app/data.json"),
        (empty("app/look.css"), "./look.css?inline", "app/look.css"),
        ({}, "./missing", None),
        (empty("b.ts"), "../../b", None),
        ({}, "@/b", None),
        ({}, "fs/promises", "node:fs"),
        ({}, "node:test", "node:test"),
        ({}, "lodash/fp", "npm:lodash"),
        ({}, "@scope/x/y", "npm:@scope/x"),
        (empty("app/uuid.ts", "uuid.ts"), "uuid", "npm:uuid"),
        (ALIASES, "@/b", "src/b.ts"),
        (ALIASES, "one", "src/b.ts"),
        (ALIASES, "@/ui/c", "ui/c.ts"),
        (ALIASES, "@/missing", None),
        (ALIASES, "react", "npm:react"),
        ({"jsconfig.json": '{"compilerOptions": {"baseUrl": "src"}}', "src/b.js": ""}, "b", "src/b.js"),
        (
            {
                "tsconfig.json": '{"references": [{"path": "./tsconfig.app.json"}]}',
                "tsconfig.app.json": '{"compilerOptions": {"paths": {"~/*": ["${configDir}/src/*"]}}}',
                "src/b.ts": "",
            },
            "~/b",
            "src/b.ts",
        ),
        (WORKSPACE, "@acme/core", "packages/core/src/index.ts"),
        (WORKSPACE, "@acme/core/extra", "packages/core/src/extra.ts"),
        (WORKSPACE, "@acme/core/missing", None),
        (WORKSPACE, "ui", "packages/ui/code/main.tsx"),
        (WORKSPACE, "ui/parts/button", "packages/ui/code/p/button.tsx"),
        (WORKSPACE, "#own/b", "own/b.ts"),
        (WORKSPACE, "react", "npm:react"),
        ({"pnpm-workspace.yaml": "", "b/package.json": '{"name": "b"}', "b/index.js": ""}, "b", "b/index.js"),
        ({"package.json": '{"name": "me", "exports": "./dist/x.js"}', "source/x.ts": ""}, "me", "source/x.ts"),
    ],
)
def test_resolution(files, specifier, target):
    assert target_of(files, "app/a.ts", f'import "{specifier}"') == target


def test_a_file_named_for_the_package_that_it_imports_does_not_import_itself():
    files = {"tsconfig.json": '{"compilerOptions": {"baseUrl": "."}}'}
    assert target_of(files, "uuid.ts", 'import { v4 } from "uuid"') == "npm:uuid"


def test_a_base_config_that_is_not_installed_costs_one_warning():
    [warning] = links_of({**ALIASES, "a.ts": 'import "@/b"', "src/a.ts": 'import "@/b"'}).warnings
    assert warning.startswith("tsconfig.json extends @absent/tsconfig,")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('import "./lib"', ["imports lib.ts 1"]),
        ('import start from "./lib"; start(); start()', ["imports lib.ts 2", "references lib.ts#main 2"]),
        (
            'import { f as g, type Job } from "./lib"; let a: Job = g({ g })',
            ["imports lib.ts 3", "references lib.ts#f 2", "references lib.ts#Job 1"],
        ),
        (
            'import * as l from "./lib"; l.f(); l?.f(); let a: l.Job',
            ["imports lib.ts 3", "references lib.ts#f 2", "references lib.ts#Job 1"],
        ),
        ('import type { Job } from "./lib"', ["imports lib.ts 1 type-only", "references lib.ts#Job 1"]),
        ('import { type Job } from "./lib"', ["imports lib.ts 1 type-only", "references lib.ts#Job 1"]),
        ('let a: import("./lib").Job', ["imports lib.ts 1 type-only", "references lib.ts#Job 1"]),
        ('let a: import("./lib").Job<string>', ["imports lib.ts 1 type-only", "references lib.ts#Job 1"]),
        ('load<typeof import("./lib")>("x")', ["imports lib.ts 1 type-only"]),
        ('import l = require("./lib"); l.f()', ["imports lib.ts 1", "references lib.ts#f 1"]),
        ('const { f: g } = require("./lib"); g(); g()', ["imports lib.ts 2", "references lib.ts#f 2"]),
        ('const g = require("./lib").f; g(); g()', ["imports lib.ts 2", "references lib.ts#f 2"]),
        ('try { var l = require("./lib") } catch {} l.f(); l.f()', ["imports lib.ts 2", "references lib.ts#f 2"]),
        ('function g() { require("./lib").f() }', ["imports lib.ts 1 deferred", "references lib.ts#f 1"]),
        ('const { f } = await import("./lib"); f()', ["imports lib.ts 1 deferred", "references lib.ts#f 1"]),
        ("import(`./lib`).then(start)", ["imports lib.ts 1 deferred"]),
        ("import(`./${name}`); require(name); other('./lib')", []),
        ('export { f, Job as Task } from "./lib"', ["re-exports lib.ts 2"]),
        ('export * from "./lib"', ["re-exports lib.ts 1"]),
        ('export type * from "./lib"', ["re-exports lib.ts 1 type-only"]),
        ('export type { Job } from "./lib"', ["re-exports lib.ts 1 type-only"]),
        ('export { a } from "react"', ["imports npm:react 1"]),
        ('import { f } from "./lib"; export default f', ["re-exports lib.ts 1"]),
        (
            'import { f } from "./lib"; export { f }; f()',
            ["re-exports lib.ts 1", "imports lib.ts 1", "references lib.ts#f 1"],
        ),
    ],
)
def test_forms_and_weights(source, expected):
    check_links({**LIBRARY, "a.ts": source}, "a.ts", *expected)


@pytest.mark.parametrize("path", ["a.js", "a.tsx"])
@pytest.mark.parametrize(
    ("code", "uses"),
    [
        ("a.f; ({ f: 1 }); 'f'", 0),
        ("function g(f) { f() }", 0),
        ("function g(f = 1) { f() }", 0),
        ("function g(...f) { f() }", 0),
        ("a.map(f => f)", 0),
        ("a.map(({ f }) => f); a.map(({ x: f }) => f); a.map(([f]) => f)", 0),
        ("{ const f = 1; f } f", 1),
        ("for (const f of a) f()", 0),
        ("try {} catch (f) { f }", 0),
        ("function g() { function f() {} f() }", 0),
        ("class A { f() { f() } }", 1),
        ("<f />; <f.Item>{f}</f.Item>", 2),
    ],
)
def test_a_local_name_hides_an_import(path, code, uses):
    files = {**LIBRARY, path: f'import {{ f }} from "./lib"; f(); {code}'}
    check_links(files, path, f"imports lib.ts {1 + uses}", f"references lib.ts#f {1 + uses}")


def test_a_reference_follows_re_exports_to_the_declaration():
    files = {
        **LIBRARY,
        "inner.ts": 'export * from "./lib"; export * from "./index"; export { default as run } from "./lib"',
        "index.ts": 'export * from "./inner"; export * as all from "./lib"',
        "a.ts": 'import other, { f, run, all, absent } from "."; f(); run(); new all.Job(); other(); absent()',
    }
    declarations = ["references lib.ts#f 1", "references lib.ts#main 1", "references lib.ts#Job 1"]
    check_links(files, "a.ts", "imports index.ts 5", *declarations)


def test_commonjs_exports():
    files = {
        "job.js": "class Job {}; module.exports = Job",
        "tools.js": "function cut() {}; module.exports = { trim: cut }; exports.join = () => {}",
        "index.js": 'module.exports = require("./tools")',
        "a.js": 'const Job = require("./job"), t = require("."); new Job(); Job.create(); t.trim(); t.join()',
    }
    declarations = ["references job.js#Job 2", "references tools.js#cut 1", "references tools.js#exports.join 1"]
    check_links(files, "a.js", "imports job.js 2", "imports index.js 2", *declarations)
    check_links(files, "index.js", "re-exports tools.js 1")
