"""Tests the calls that TypeScript's types resolve, beyond what JavaScript alone allows."""

from tests.resolve.marked import Solved, check_calls


def test_annotations_say_what_a_name_holds():
    main = """
        import type { Job, Jobs, Options } from "./job";
        export async function run<T extends Job>(a: Job | null, b: Jobs, c: Options, d: T, e: any, f: string) {
          a!.run(); // => run: flow job.ts#Job.run, job.ts#Slow.run
          for (const job of b) job.stop(); // => stop: flow job.ts#Job.stop
          c.job?.stop(); // => stop: flow job.ts#Job.stop
          d.stop(); // => stop: flow job.ts#Job.stop
          e.stop(); // => stop: undetermined
          (e as Job).stop(); // => stop: flow job.ts#Job.stop
          f.trim(); // => trim: outside
          (await load()).stop(); // => load: scope load; stop: flow job.ts#Job.stop
        }
        declare function load(): Promise<Job>;
        function hidden<Job>(job: Job) { job.stop(); } // => stop: undetermined
        class Queue {
          private first: Job;
          constructor(private readonly last: Job) {}
          drain() {
            this.first.stop(); // => stop: flow job.ts#Job.stop
            this.last.stop(); // => stop: flow job.ts#Job.stop
          }
        }
    """
    job = """
        export class Job { run() {} stop() {} }
        class Slow extends Job { run() {} }
        export type Jobs = readonly Job[];
        export interface Options { job?: Job }
    """
    check_calls({"main.ts": main, "job.ts": job})


def test_an_interface_leads_to_what_implements_it_or_is_passed_as_it():
    source = """
        interface Store { save(): void }
        class Disk implements Store { save() {} }
        class Lookalike { save() {} }
        const memory = { save() {} };
        function keep(store: Store, done: () => void) {
          store.save(); // => save: flow Disk.save, memory.save
          done(); // => done: undetermined
        }
        keep(memory, unknown);
    """
    check_calls({"main.ts": source})


def test_overloads_abstract_methods_and_namespaces():
    source = """
        function parse(a: string): void;
        function parse(a: number): void;
        function parse(a: any) {}
        parse(1); // => parse: scope parse
        abstract class Shape {
          abstract area(): number;
          show() { this.area(); } // => area: receiver Shape.area, Square.area
        }
        class Square extends Shape { area() { return 1; } }
        namespace Tools { export function help() {} }
        Tools.help(); // => help: flow Tools.help
    """
    check_calls({"main.ts": source})


def test_uses_hold_types_constants_getters_and_callbacks():
    source = """
        import { LIMIT, type Id, Mode, unused } from "./lib";
        interface Named { id: Id }
        class Job implements Named {
          get size() { return LIMIT; }
          stop() {}
          run(unused: number) { setTimeout(this.stop, this.size + unused, Mode.Fast); }
        }
    """
    lib = "export const LIMIT = 1; export type Id = string; export enum Mode { Fast } export function unused() {}"
    assert Solved({"main.ts": source, "lib.ts": lib}).uses("main.ts") == {
        "Named uses lib.ts#Id",
        "Job uses Named",
        "Job.size uses lib.ts#LIMIT",
        "Job.run uses Job.stop",
        "Job.run uses Job.size",
        "Job.run uses lib.ts#Mode",
    }
