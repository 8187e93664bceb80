"""Checks which plain imports are of types only. The expected values are from the output of tsc 5.9.

Those for `importsNotUsedAsValues` and `preserveValueImports` are from tsc 4.9, since later versions dropped them.
"""

import json

import pytest

from tests.extract.inline import links_of

LIBRARY = {
    "lib.ts": """
        export interface Shape { n: number }
        export type Id = string
        export class Job { static Kind = 1 }
        export const key: unique symbol = Symbol()
        export const Both = 1
        export type Both = number
        export enum Plain { A }
        export const enum Inlined { A }
        export function mark(...all: any[]): any {}
        export default interface Main { n: number }
    """,
    "barrel.ts": 'export * from "./lib"',
}
JOB = 'import { Job } from "./lib"; declare const on: any;'
VERBATIM = {"verbatimModuleSyntax": True}
METADATA = {"experimentalDecorators": True, "emitDecoratorMetadata": True}

DROPPED = [
    ('import { Shape } from "./lib"; let a: Shape', {}),
    ('import { Shape } from "./lib"', {}),
    ('import { type Shape, Job } from "./lib"; let a: Shape', {}),
    ('import * as lib from "./lib"; let a: lib.Job; let b: typeof lib.key', {}),
    ('import lib = require("./lib"); let a: lib.Job', {}),
    (f"{JOB} class A implements Job {{}}", {}),
    (f"{JOB} declare class A extends Job {{}}", {}),
    (f"{JOB} let a: typeof Job.Kind, b = on as Job, c = on satisfies Job", {}),
    (f"{JOB} function f(a: Job) {{ const Job = 1; return Job }}", {}),
    (f"{JOB} export type {{ Job }}", {}),
    ('import { Shape } from "./barrel"; export { Shape }', {}),
    ('export { Shape, Id as Other, default } from "./lib"', {}),
    ('export { Shape } from "./barrel"', {}),
    ('import { Inlined } from "./lib"; Inlined.A', {}),
    ('import type { Job } from "./lib"; let a: Job', VERBATIM),
    ('import { type Job } from "./lib"; let a: Job', {"preserveValueImports": True}),
    (f"{JOB} @on class A {{ constructor(a: Job) {{}} }}", {"experimentalDecorators": True}),
    (f"{JOB} @on class A {{ a?: Job; run(a: Job) {{}} }}", METADATA),
    (f"{JOB} class A {{ @on a?: Job[]; @on b?: Promise<Job>; @on c?: Job | string }}", METADATA),
    (f"{JOB} class A {{ @on a?: Job | null }}", METADATA | {"strict": True}),
    ('import { Shape } from "./lib"; declare const on: any; class A { @on a?: Shape }', METADATA),
]
KEPT = [
    ('import { key } from "./lib"; interface A { [key]: 1 }', {}),
    ('import "./lib"', {}),
    ('import { Shape, Job } from "./lib"; let a: Shape = new Job() as any', {}),
    ('import * as lib from "./lib"; let a: lib.Job = new lib.Job()', {}),
    (f"{JOB} class A extends Job {{ a?: Job }}", {}),
    (f"{JOB} let a: Job; on instanceof Job", {}),
    (f"{JOB} let a: Job; on({{ Job }})", {}),
    (f"{JOB} let a: Job; function f(b = Job) {{}}", {}),
    (f"{JOB} let a: Job; export {{ Job }}", {}),
    (f"{JOB} let a: Job; export default Job", {}),
    ('import { Shape, mark } from "./lib"; class A { @mark a?: Shape }', {"experimentalDecorators": True}),
    ('export { Shape, Both } from "./lib"', {}),
    ('export { Plain } from "./barrel"', {}),
    ('export * from "./lib"', {}),
    ('import { Inlined } from "./lib"; Inlined.A', {"isolatedModules": True}),
    (f"{JOB} let a: Job", VERBATIM),
    ('import { type Shape } from "./lib"; let a: Shape', VERBATIM),
    ('export { type Shape } from "./lib"', VERBATIM),
    ('import { Shape } from "./lib"; let a: Shape', {"importsNotUsedAsValues": "preserve"}),
    (f"{JOB} let a: Job", {"preserveValueImports": True}),
    (f"{JOB} @on export class A {{ constructor(private a: Job) {{}} }}", METADATA),
    (f"{JOB} class A {{ constructor(@on a: string, b: Job) {{}} }}", METADATA),
    (f"{JOB} class A {{ @on @on() run(): Job {{ return on }} }}", METADATA),
    (f"{JOB} class A {{ @on a?: Job }}", METADATA),
    (f"{JOB} class A {{ @on a?: Job | null }}", METADATA),
]


def loads(code: str, config: dict[str, object], path: str = "main.ts") -> bool:
    links = links_of({**LIBRARY, path: code, "tsconfig.json": json.dumps(config)})
    sites = [site for edge in links.edges if edge.source == path for site in edge.sites]
    assert sites
    return not all(site.type_only for site in sites)


@pytest.mark.parametrize(("code", "options"), DROPPED)
def test_an_import_of_types_is_dropped(code, options):
    assert not loads(code, {"compilerOptions": options})


@pytest.mark.parametrize(("code", "options"), KEPT)
def test_an_import_that_the_compiler_keeps_loads(code, options):
    assert loads(code, {"compilerOptions": options})


@pytest.mark.parametrize("base", ["@vue/tsconfig/tsconfig.dom.json", "./.svelte-kit/tsconfig.json"])
def test_a_frameworks_base_config_keeps_imports_unless_it_is_overridden(base):
    assert loads(f"{JOB} let a: Job", {"extends": base})
    assert not loads(f"{JOB} let a: Job", {"extends": base, "compilerOptions": {"verbatimModuleSyntax": False}})


def test_jsx_needs_its_factory():
    assert loads('import * as React from "./lib"; let a: React.Job = <p />', {}, "main.tsx")


def test_an_unused_import_of_a_value_counts_as_it_is_written():
    assert loads(JOB, {})
