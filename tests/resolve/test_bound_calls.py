"""Tests call targets in the languages that are resolved by declarations. Expectations follow each language's rules."""

import pytest

from tests.resolve.marked import check_calls

PROJECTS = {
    "go embedding and interfaces": {
        "a.go": """
            package a
            type Runner interface { Run() }
            type Base struct{}
            func (b Base) Run() {}
            func (b Base) Stop() {}
            type Job struct { Base }
            func (j Job) Stop() {}
            type Other struct{}
            func (o Other) Run(n int) {}
            func f(j Job, r Runner, b Base, Stop func()) {
                j.Run() // => Run: flow Base.Run
                j.Stop() // => Stop: flow Job.Stop
                b.Stop() // => Stop: flow Base.Stop
                j.Base.Stop() // => Stop: flow Base.Stop
                r.Run() // => Run: flow Base.Run, Runner.Run
                Stop() // => Stop: undetermined
            }
        """
    },
    "rust traits, results and macros": {
        "lib.rs": """
            trait Run { fn run(&self); fn twice(&self) {} }
            struct Job;
            struct Other;
            impl Run for Job { fn run(&self) {} }
            impl Other { fn run(&self) {} }
            mod load { pub fn all() {} }
            fn load() -> Result<Job, ()> { todo!() }
            fn f(d: &dyn Run, o: Other, j: Box<Job>) -> Result<(), ()> {
                d.run(); // => run: flow Job.run, Run.run
                o.run(); // => run: flow Other.run
                j.twice(); // => twice: flow Run.twice
                load()?.run(); // => load: scope load~2; run: flow Job.run
                load::all(); // => all: import load.all
                println!("{:?} f()", o.run()); // => println: outside; run: flow Other.run
            }
        """
    },
    "ruby prepend": {
        "a.rb": """
            module Loud; def run; end; end
            module Timed
              include Loud
              def run
                super # => super: receiver Loud.run
              end
            end
            module Plain; def stop; end; end
            class Job
              prepend Timed
              include Plain
              def run; end
              def stop; end
            end
            class Heir < Job; def run; end; end
            def f
              job = Job.new
              job.run # => run: flow Heir.run, Timed.run
              job.stop # => stop: flow Job.stop
            end
        """
    },
    "ruby super from mixins, and their order": {
        "a.rb": """
            module Timed
              def run
                super # => super: receiver Job.run, Task.run
              end
            end
            module Deep; def stop; end; end
            module Wide; include Deep; end
            module First; def halt; end; end
            module Second; def halt; end; end
            module Static; def pause; end; end
            class Base; def stop; end; def pause; end; def run; end; end
            class Job < Base
              prepend Timed
              include Wide
              include First, Second
              extend Static
              def run
                super # => super: receiver Base.run
              end
            end
            class Task; def run; end; end
            Task.prepend(Timed)
            def f
              job = Job.new
              job.stop # => stop: flow Deep.stop
              job.halt # => halt: flow First.halt
              job.pause # => pause: flow Base.pause
              Job.pause # => pause: receiver Static.pause
              Task.new.run # => new: scope Task; run: flow Timed.run
            end
        """
    },
    "swift overloads that differ by async": {
        "a.swift": """
            func load(_ n: Int) -> Int { 1 }
            func load(_ n: Int) async -> Int { 2 }
            func run(_ work: () -> Int) async {}
            func only() -> Int { 3 }
            func f() { load(1) } // => load: scope load
            func g() async {
                await load(1) // => load: scope load~2
                let n = try await load(only()) // => load: scope load~2; only: scope only
                async let later = load(1) // => load: scope load~2
                await run { // => run: scope run
                    load(1) // => load: scope load
                }
            }
        """
    },
    "c# new hides and does not override": {
        "A.cs": """
            interface IRun { void Run(); }
            class A : IRun { public virtual void Run() {} }
            class B : A { public override void Run() {} }
            class C : A { public new virtual void Run() {} }
            class D : C { public override void Run() {} }
            class E : A, IRun { public new void Run() {} }
            class M {
                void F(A a, C c, IRun r) {
                    a.Run(); // => Run: flow A.Run, B.Run
                    c.Run(); // => Run: flow C.Run, D.Run
                    r.Run(); // => Run: flow A.Run, B.Run, E.Run, IRun.Run
                }
            }
        """
    },
    "c# hides without a keyword, and prefers the derived class's overload": {
        "A.cs": """
            class A { public virtual void Run() {} public void Log(int n) {} }
            class B : A { public void Run() {} public void Log(object o) {} }
            class M {
                void F(A a, B b) {
                    a.Run(); // => Run: flow A.Run
                    b.Run(); // => Run: flow B.Run
                    b.Log(1); // => Log: flow B.Log
                }
            }
        """
    },
    "rust wildcards from one root": {
        "lib.rs": "mod a { pub fn f() {} } mod b { pub fn g() {} } mod c;",
        "c.rs": """
            use crate::a::*;
            use crate::b::*;
            fn h() { f(); g(); } // => f: import lib.rs#a.f; g: import lib.rs#b.g
        """,
    },
    "c# usings inside a namespace": {
        "L.cs": "namespace Lib.A { class One {} } namespace Lib.B { class Two {} }",
        "M.cs": """
            namespace App {
                using Lib.A;
                using Lib.B;
                class M { void F() { new One(); new Two(); } } // => One: import L.cs#One; Two: import L.cs#Two
            }
        """,
    },
    "java overloads and imports": {
        "a/U.java": "package a; public class U { public static void f(int n) {} public static void f(String s) {} }",
        "M.java": """
            import static a.U.*;
            class M {
                void g(Object o) {}
                void g(M m) {}
                void h(long n) {}
                void h(Integer n) {}
                void run(x.Y y, Object o) {
                    f(1); // => f: import a/U.java#U.f(int)
                    f("s"); // => f: import a/U.java#U.f(String)
                    f(y.z); // => f: undetermined
                    g(this); // => g: receiver M.g(M)
                    g(o); // => g: receiver M.g(Object)
                    h(1); // => h: undetermined
                }
            }
        """,
    },
    "java classes before interfaces, and private methods": {
        "A.java": """
            interface Runs { void run(); }
            class Top { public void run() {} private void own() {}
                void f() { own(); } // => own: receiver Top.own
            }
            class Middle extends Top { void own() {} }
            class Job extends Middle implements Runs {
                void g() { run(); } // => run: receiver Top.run
            }
        """
    },
    "kotlin extensions and java": {
        "a/U.java": "package a; public class U { public static void f() {} }",
        "m.kt": """
            import a.U
            class Job {
                fun run() {}
            }
            class Other
            fun Job.run() {}
            fun Job.stop() {}
            fun Other.halt() {}
            fun main(job: Job, other: Other) {
                U.f() // => f: receiver a/U.java#U.f
                job.stop() // => stop: flow Job.stop
                job.run() // => run: flow Job.run
                other.halt() // => halt: flow Other.halt
            }
        """,
    },
    "c# partial classes, global usings and extensions": {
        "G.cs": "global using Lib;",
        "A.cs": "namespace Lib; partial class Job { public void A() {} }",
        "E.cs": "namespace Lib; static class E { public static void Go(this Job j) {} }",
        "B.cs": """
            namespace Lib;
            partial class Job { void B() { A(); } } // => A: receiver A.cs#Job.A
        """,
        "M.cs": """
            class Base { public void N() {} public virtual void V() {} }
            class Heir : Base { public new void N() {} public override void V() {} }
            class M { void F(Job job, Base b) {
                job.Go(); // => Go: flow E.cs#E.Go
                b.N(); // => N: flow Base.N
                b.V(); // => V: flow Base.V, Heir.V
            } }
        """,
    },
    "c statics and macros": {
        "a.h": "int shared(void);\n#define TWICE(x) (shared() + shared())\n",
        "a.c": '#include "a.h"\nstatic int own(void) { return 1; }\nint shared(void) { return 1; }\n',
        "b.c": """
            #include "a.h"
            static int own(void) { return 2; }
            void f(int (*shared2)(void)) {
                own(); // => own: scope own
                shared(); // => shared: import a.c#shared
                TWICE(1); // => TWICE: import a.h#TWICE
                shared2(); // => shared2: undetermined
            }
        """,
    },
    "c++ out-of-line and virtual methods": {
        "a.hpp": "struct A { virtual void v(); void n(); };\nstruct B : A { void v() override; void n(); };\n",
        "a.cpp": """
            #include "a.hpp"
            void A::v() {}
            void A::n() {}
            void B::n() {}
            void B::v() { A::v(); } // => v: receiver A.v
            void f(A* a, std::unique_ptr<B> b) {
                a->v(); // => v: flow A.v, B.v
                a->n(); // => n: flow A.n
                b->n(); // => n: flow B.n
            }
        """,
    },
    "ruby mixins and class methods": {
        "a.rb": """
            module First
              def greet; end
            end
            module Second
              def greet; end
            end
            class Base
              def greet; end
            end
            class Job < Base
              include First
              include Second
              def self.run; end
              def run; end
            end
            class Task
              extend First
              def run; end
            end
            job = Job.new
            job.greet # => greet: flow Second.greet
            job.run # => run: flow Job.run~2
            Job.run # => run: receiver Job.run
            Task.greet # => greet: receiver First.greet
        """
    },
    "php traits": {
        "a.php": """
            <?php
            trait Logs { function log() {} }
            class Base { function log() {} static function make() {} }
            class Job extends Base {
                use Logs;
                function run() {
                    $this->log(); // => log: receiver Logs.log
                    parent::log(); // => log: receiver Base.log
                    self::MAKE(); // => MAKE: receiver Base.make
                }
            }
        """
    },
    "swift extensions and labels": {
        "a.swift": """
            protocol Named {}
            extension Named { func show() {} }
            struct Job: Named {}
            extension Job {
                func move(to: Int) {}
                func move(by: Int) {}
            }
            extension String { func shout() {} }
            extension StringProtocol { func wrap() {} }
            func f(job: Job, text: String) {
                text.wrap() // => wrap: undetermined
                text.uppercased() // => uppercased: outside
                job.show() // => show: flow Named.show
                job.move(by: 1) // => move: flow Job.move(by:Int)
                text.shout() // => shout: flow String.shout
            }
        """
    },
    "ada child units, use and renamings": {
        "p.ads": "package P is procedure Go; end P;",
        "p.adb": "package body P is procedure Go is begin null; end Go; end P;",
        "p-c.adb": """
            procedure P.C is begin
               Go; -- => Go: import p.adb#P.Go
            end P.C;
        """,
        "m.adb": """
            with P; use P;
            procedure M is
               package Q renames P;
               procedure Start renames P.Go;
            begin
               GO; -- => GO: import p.adb#P.Go
               Q.Go; -- => Go: import p.adb#P.Go
               Start; -- => Start: scope p.adb#P.Go
            end M;
        """,
    },
}


@pytest.mark.parametrize("name", PROJECTS)
def test_calls_run_what_the_language_says(name):
    check_calls(PROJECTS[name])
