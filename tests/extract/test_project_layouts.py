"""Tests where imports lead in the languages whose names are resolved by declarations."""

import pytest

from tests.extract.inline import empty, links_of, symbols_of, target_of

GO = {
    "go.mod": "module a.io/app // Ours.\n\nrequire (\n\tb.io/lib/v2 v2.0.0\n\tc.io/fork v1.0.0\n)\n"
    "replace c.io/fork => ./fork\n// replace b.io/lib/v2 => ./fork\n",
    "fork/f.go": "package fork",
    "jobs/a_test.go": "package jobs_test",
    "jobs/j.go": "package jobs",
    "tools/go.mod": "module a.io/other",
    "tools/gen/g.go": "package gen",
}
RUST = {
    "Cargo.toml": '# All.\n[workspace]\n[workspace.dependencies]\nmy-core = { path = "core" }\nserde = "1"\n',
    "app/Cargo.toml": '[package]\nname = "app"\n[dependencies]\nmy-core.workspace = true\nserde.workspace = true\n'
    'short = { package = "my-core", path = "../core" }\njson = { package = "serde_json", version = "1" }\n',
    "app/src/main.rs": 'mod a; mod search; #[path = "x/odd.rs"] mod even; fn search() {}',
    "app/src/a/mod.rs": "mod b; pub struct A;",
    "app/src/search.rs": "pub struct Worker;",
    "app/src/x/odd.rs": "pub struct Odd;",
    "core/Cargo.toml": '[package]\nname = "my-core"\n',
    "core/src/lib.rs": "mod inner; mod macros; pub use inner::Job; pub struct Top;",
    "core/src/inner.rs": "pub struct Job;",
    "core/src/macros.rs": "#[macro_export] macro_rules! shout { () => {} }",
}
C = empty("include/lib/api.h", "one/util.h", "two/util.h", "src/near.h", "near.h")
JAVA = {"src/a/b/Util.java": "package a.b; public class Util { public static void f() {} public class In {} }"}
CSHARP = {
    "App/App.csproj": '<Project><ProjectReference Include="..\\Core\\Core.csproj" />\n'
    '<!-- <ProjectReference Include="..\\Old\\Old.csproj" /> -->\n</Project>',
    "Core/Core.csproj": "<Project />",
    "Core/Job.cs": "namespace Lib; public class Job {}",
    "Old/Old.csproj": "<Project />",
    "Old/Job.cs": "namespace Lib; public class Job {}",
}
RUBY = empty("gems/pay/pay.gemspec", "gems/pay/lib/pay/card.rb", "lib/app.rb", "lib/near.rb")
PHP = {
    "composer.json": '{\n"autoload": {"psr-4": {"App\\\\": "src/"}},\n"autoload-dev": []\n}',
    "src/Jobs/Job.php": "<?php namespace App\\Jobs; class Job {}",
    "src/helpers.php": "<?php",
}
SWIFT = {
    "Package.swift": 'let package = Package(name: "P", targets: [\n.target(name: "Core",\n// path: "Old",\n'
    'path: "Code/Base"),\n.executableTarget(name: "App", dependencies: [.target(name: "Core")], path: "Code/App")])',
    "Code/Base/Job.swift": "public struct Job {}",
    "Old/Job.swift": "public struct Job {}",
}
ADA = {"app.ads": "package App is end App;", "app-jobs.ads": "package App.Jobs is end App.Jobs;"}

IMPORTS = [
    (GO, "m.go", 'package main; import _ "a.io/app/jobs"', "jobs/j.go"),
    (GO, "m.go", 'package main; import _ "a.io/other/gen"', "tools/gen/g.go"),
    (GO, "m.go", 'package main; import _ "c.io/fork"', "fork/f.go"),
    (GO, "m.go", 'package main; import _ "b.io/lib/v2"', "gomod:b.io/lib/v2"),
    (GO, "m.go", 'package main; import _ "a.io/app/gone"', None),
    (GO, "jobs/b_test.go", 'package jobs_test; import _ "a.io/app/jobs"', "jobs/j.go"),
    (RUST, "app/src/a/b.rs", "use my_core::Top;", "core/src/lib.rs"),
    (RUST, "app/src/a/b.rs", "use short::Job;", "core/src/inner.rs"),
    (RUST, "app/src/a/b.rs", "use my_core::shout;", "core/src/macros.rs"),
    (RUST, "app/src/a/b.rs", "use serde::Serialize;", "crates:serde"),
    (RUST, "app/src/a/b.rs", "use json::Value;", "crates:serde_json"),
    (RUST, "app/src/a/b.rs", "use super::A;", "app/src/a/mod.rs"),
    (RUST, "app/src/a/b.rs", "use super::super::even::Odd;", "app/src/x/odd.rs"),
    (RUST, "app/src/a/b.rs", "use crate::search::Worker;", "app/src/search.rs"),
    (RUST, "app/src/a/b.rs", "use crate::gone::Thing;", None),
    (C, "src/m.c", "#include <lib/api.h>\n", "include/lib/api.h"),
    (C, "src/m.c", '#include "near.h"\n', "src/near.h"),
    (C, "src/m.c", '#include "util.h"\n', None),
    (C, "one/sub/m.c", '#include "util.h"\n', "one/util.h"),
    (C, "src/m.cpp", "#include <vector>\n", "cpp:vector"),
    (JAVA, "M.java", "import static a.b.Util.f; class M {}", "src/a/b/Util.java"),
    (JAVA, "M.java", "import a.b.Util.In; class M {}", "src/a/b/Util.java"),
    (JAVA, "M.java", "import a.b.*; class M { Util u; }", "src/a/b/Util.java"),
    (JAVA, "M.java", "import a.b.Gone; class M {}", None),
    (JAVA, "M.kt", "import a.b.Util as U\n", "src/a/b/Util.java"),
    (CSHARP, "App/M.cs", "using Lib; class M { Job j; }", "Core/Job.cs"),
    (RUBY, "lib/m.rb", 'require "pay/card"', "gems/pay/lib/pay/card.rb"),
    (RUBY, "bin/m.rb", 'require "app"', "lib/app.rb"),
    (RUBY, "lib/m.rb", 'require_relative "gone"', None),
    (RUBY, "lib/m.rb", 'require "rails/all"', "gem:rails"),
    (PHP, "src/m.php", "<?php use App\\Jobs\\Job;", "src/Jobs/Job.php"),
    (PHP, "src/m.php", "<?php use App\\Jobs\\Gone;", None),
    (PHP, "src/m.php", "<?php require __DIR__ . '/helpers.php';", "src/helpers.php"),
    (SWIFT, "Code/App/m.swift", "import Core\nlet j = Job()", "Code/Base/Job.swift"),
    (ADA, "m.adb", "with APP.jobs; procedure M is begin null; end M;", "app-jobs.ads"),
    (ADA, "m.adb", "with App.Gone; procedure M is begin null; end M;", None),
]
MANIFESTS = ("go.mod", "Cargo.toml", ".csproj", "composer.json", "Package.swift")


@pytest.mark.parametrize(("files", "source", "statement", "expected"), IMPORTS, ids=[row[2] for row in IMPORTS])
def test_an_import_leads_where_the_build_would_look(files, source, statement, expected):
    assert target_of(files, source, statement) == expected
    saved = {path: "\ufeff" + text.replace("\n", "\r\n") for path, text in files.items() if path.endswith(MANIFESTS)}
    assert target_of(files | saved, source, statement) == expected


@pytest.mark.parametrize(
    ("files", "manifest", "text"),
    [
        (RUST, "app/Cargo.toml", "[package\nname ="),
        (RUST, "app/Cargo.toml", "dependencies = 3"),
        (PHP, "composer.json", '{"autoload": '),
        (PHP, "composer.json", '{"autoload": {"psr-4": 3}}'),
        (GO, "go.mod", "modul\0 ((("),
        (CSHARP, "App/App.csproj", "<Project><ProjectReference Include="),
    ],
)
def test_a_broken_manifest_gives_one_warning(files, manifest, text):
    assert not links_of(files).warnings
    [warning] = links_of(files | {manifest: text}).warnings
    assert warning.startswith(f"{manifest} could not be read")


SECRETS = {
    "a.go": 'package a\nconst Key = "hunter2"\nconst A, B string = "hunter2", "hunter2"\n'
    'var F = wrap("hunter2", func() {})\ntype T struct { K string `d:"hunter2"` }\ntype U [len("x")]int',
    "a.rs": 'const KEY: &str = "hunter2"; static S: &str = "hunter2"; enum E { A = hunter2 }\n'
    'macro_rules! key { () => { "hunter2" } }',
    "A.java": 'class A { static final String KEY = "hunter2", B = "hunter2"; enum E { X("hunter2") }\n'
    'interface I { String K = "hunter2"; } @interface N { String v() default "hunter2"; } }',
    "a.kt": 'const val KEY = "hunter2"\nval LATE by lazy { "hunter2" }\nfun key() = "hunter2"\n'
    'enum class E(val k: String) { X("hunter2") }\nval GOT: String get() = "hunter2"\nobject O : B("hunter2")\n',
    "a.c": '#define KEY "hunter2"\n#define F(x) "hunter2"\nconst char *const A = "hunter2", *const B = "hunter2";\n'
    'static const char K[] = "hunter2";\nenum e { X = hunter2 };\ntypedef enum { Y = hunter2 } t;\n',
    "a.cpp": 'const std::string A("hunter2"); const std::string B{"hunter2"}; constexpr auto C = "hunter2";\n'
    'struct S { static constexpr auto K = "hunter2"; static const int J{hunter2}; S() : k("hunter2") {} };',
    "a.cs": 'class A { const string K = "hunter2", L = "hunter2"; static readonly string R = "hunter2";\n'
    'string P { get; } = "hunter2"; string Q => "hunter2"; string F() => "hunter2"; A() : base("hunter2") {} }',
    "a.rb": 'KEY = "hunter2"\nLATE ||= "hunter2"\nA, B = "hunter2", "hunter2"\ndef key = "hunter2"\n',
    "a.php": '<?php const K = "hunter2", L = "hunter2"; define("D", "hunter2");\n'
    'class A { const K = "hunter2", M = "hunter2"; } enum E: string { case X = "hunter2"; }',
    "a.swift": 'let key = "hunter2", other = "hunter2"\nstruct S { static let k: String = "hunter2"\n'
    'var c: String { "hunter2" }\nvar w = "hunter2" { didSet {} } }\nenum E: String { case x = "hunter2" }',
    "a.ads": 'package A is Key : constant String := "hunter2"; N : constant := hunter2;\n'
    'type R is record K : String (1 .. 7) := "hunter2"; end record;\n'
    'function F return String is ("hunter2"); package I is new G ("hunter2"); end A;',
}


@pytest.mark.parametrize("path", SECRETS)
def test_a_value_stays_out_of_the_signature(path):
    symbols = symbols_of(path, SECRETS[path]).values()
    assert len(symbols) >= 2
    assert [each.signature for each in symbols if "hunter2" in each.signature] == []
