"""`tests.select` and `coresample tests` without coverage. Each expected list is worked out by hand from the imports."""

import json

import pytest

from query_core.selection.recorded_names import Test as Chosen
from query_core.selection.selectors import spelled
from tests.helpers.cli import invoke
from tests.helpers.repository import Repository

TEST = "def test_it():\n    pass\n"
PYTHON = {
    "pyproject.toml": '[tool.pytest.ini_options]\ntestpaths = ["tests"]\naddopts = "-p plugged --ignore=tests/old"\n',
    "README.md": "# Shop\n",
    "plugged.py": "",
    "shop/__init__.py": "from shop import version\n",
    "shop/version.py": "",
    "shop/tax.py": "def tax(net):\n    return net // 5\n",
    "shop/cart.py": "def total():\n    from shop.tax import tax\n",
    "shop/db.py": "",
    "shop/mail.py": "",
    "shop/rates.csv": "1\n",
    "shop/static/page.js": "",
    "shop/unused.py": "",
    "tools/helper.py": "",
    "tests/test_cart.py": f"import shop.cart\n{TEST}",
    "tests/test_tax.py": f"from shop.tax import tax\n{TEST}",
    "tests/test_patch.py": f'from unittest.mock import patch\npatch("shop.mail.send")\n{TEST}',
    "tests/test_path.py": f"import sys\nsys.path.append('tools')\nimport helper\n{TEST}",
    "tests/cases/sample.py": "",
    "tests/db/conftest.py": "import shop.db\ncollect_ignore = ['old']\n",
    "tests/db/old/test_old.py": "",
    "tests/db/test_rows.py": TEST,
    "tests/old/test_old.py": "import shop.tax\n",
    "examples/demo/pytest.ini": "",
    "examples/demo/test_demo.py": f"import shop.tax\n{TEST}",
}
PYTEST_FILES = {path for path in PYTHON if path.startswith("tests/") and "/test_" in path and "/old/" not in path}
IT = "it('works', () => {})\n"
OTHERS = {
    "web/package.json": json.dumps({"devDependencies": {"vitest": "2"}}),
    "web/vitest.config.ts": "export default { test: { setupFiles: ['./boot'] } }\n",
    "web/boot.ts": "import './src/clock'\n",
    "web/src/clock.ts": "",
    "web/src/money.ts": "import rates from './rates.json'\n",
    "web/src/rates.json": "{}",
    "web/src/api.ts": "",
    "web/src/money.test.ts": f"import './money'\n{IT}",
    "web/src/__snapshots__/money.test.ts.snap": "",
    "web/src/mocking.test.ts": f"vi.mock('./api')\n{IT}",
    "web/checks/oddly-named.ts": f"import '../src/money'\n{IT}",
    "app/package.json": json.dumps({"scripts": {"test": "jest"}, "jest": {"setupFiles": ["<rootDir>/env.js"]}}),
    "app/env.js": "",
    "app/page.js": "",
    "app/[id] (old)/page.test.js": "require('../page')\n",
    "cli/package.json": json.dumps({"devDependencies": {"ava": "6"}}),
    "cli/index.js": "",
    "cli/test/main.js": "import test from 'ava'\nimport './helpers/make.js'\n",
    "cli/test/helpers/make.js": "import '../../index.js'\n",
    "go.mod": "module example.com/m\n",
    "store/a.go": "package store\nfunc A() {}\n",
    "store/init.go": "package store\nfunc init() {}\n",
    "store/a_test.go": "package store\n",
    "api/api.go": 'package api\nimport _ "example.com/m/store"\n',
    "api/api_test.go": "package api_test\n",
    "alone/alone.go": "package alone\n",
    "alone/alone_test.go": "package alone\n",
}
OPEN = {
    "lib.py": "",
    "lib.js": "",
    "README.md": "",
    "package.json": json.dumps({"devDependencies": {"vitest": "2"}}),
    "Page.vue": "<script lang='coffee'>require './lib.js'</script>",
    "test_plain.py": "import importlib\nimportlib.import_module('json')\n",
    "test_computed.py": "import importlib\nimportlib.import_module(name)\n",
    "test_program.py": "import subprocess\n",
    "test_readme.py": "open('README.md')\n",
    "test_django.py": "import django.test\n",
    "plain.test.js": "import 'vitest'\nawait import('node:fs')\n",
    "computed.test.js": "await import(`./${name}.js`)\n",
    "built.test.js": "import './dist/bundle.js'\n",
    "alias.test.js": "import 'components/lib'\n",
    "vue.test.js": "import './Page.vue'\n",
}


def committed(tmp_path_factory, files):
    repo = Repository(tmp_path_factory.mktemp("selection") / "repo")
    repo.commit(files=files)
    return repo


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return committed(tmp_path_factory, PYTHON | OTHERS)


@pytest.fixture(scope="module")
def ask(shop):
    return shop.export()


@pytest.fixture
def edited(shop):
    yield shop
    shop.git("reset", "--quiet", "--hard")
    shop.git("clean", "--quiet", "-fd")


@pytest.mark.parametrize(
    ("changed", "expected"),
    [
        ("shop/tax.py#tax", ["tests/test_tax.py", "tests/test_cart.py"]),
        ("shop/db.py", ["tests/db/test_rows.py"]),
        ("shop/mail.py", ["tests/test_patch.py"]),
        ("tools/helper.py", ["tests/test_path.py"]),
        ("tests/db/conftest.py", ["tests/db/test_rows.py"]),
        ("tests/test_tax.py", ["tests/test_tax.py"]),
        ("shop/unused.py", []),
        ("README.md", []),
        ("web/src/rates.json", ["web/checks/oddly-named.ts", "web/src/money.test.ts"]),
        ("web/src/api.ts", ["web/src/mocking.test.ts"]),
        ("web/src/clock.ts", ["web/checks/oddly-named.ts", "web/src/mocking.test.ts", "web/src/money.test.ts"]),
        ("web/src/__snapshots__/money.test.ts.snap", ["web/src/money.test.ts"]),
        ("app/env.js", ["app/.id...old./page.test.js"]),
        ("cli/index.js", ["cli/test/main.js"]),
        ("store/init.go", ["./store", "./api"]),
    ],
)
def test_the_test_files_that_can_load_a_file_are_selected_nearest_first(ask, changed, expected):
    answer = ask("tests.select", ids=[changed])
    assert answer["selectors"] == expected
    assert (answer["basis"], answer["complete"]) == ("imports" if expected else "none", True)


def test_a_package_and_a_plugin_are_loaded_without_being_named(ask):
    assert set(ask("tests.select", ids=["shop/version.py"])["selectors"]) == PYTEST_FILES - {"tests/test_path.py"}
    assert set(ask("tests.select", ids=["plugged.py"])["selectors"]) == PYTEST_FILES


@pytest.mark.parametrize(
    ("changed", "why"),
    [
        ("pyproject.toml", "is a manifest"),
        ("shop/rates.csv", "cannot be traced"),
        ("shop/static/page.js", "cannot be traced"),
        ("tests/cases/sample.py", "cannot be traced"),
    ],
)
def test_a_manifest_or_data_selects_everything_and_says_so(ask, changed, why):
    answer = ask("tests.select", ids=[changed], runner="pytest")
    assert (set(answer["selectors"]), answer["basis"]) == (PYTEST_FILES, "everything")
    assert answer["message"].startswith(f"Run all 5 test files: {changed} {why}")


def test_a_suite_that_the_top_level_leaves_out_is_named_and_has_its_own_run(ask):
    [other] = ask("tests.select", ids=["shop/tax.py"])["elsewhere"]
    assert other == {"runner": "pytest", "folder": "examples/demo/", "selectedFiles": 1, "totalFiles": 1}
    assert ask("tests.select", ids=["shop/tax.py"], folder="examples/demo/")["selectors"] == ["test_demo.py"]


def test_ids_or_a_baseline_are_needed(ask):
    assert ask.failure("tests.select")["reason"] == "invalid_input"
    assert ask.failure("tests.select", ids=["nothing.py"])["reason"] == "not_found"


def test_a_test_that_loads_what_cannot_be_named_is_selected(tmp_path_factory):
    ask = committed(tmp_path_factory, OPEN).export()

    def selected(changed):
        return {
            name.removeprefix("test_").partition(".")[0] for name in ask("tests.select", ids=[changed])["selectors"]
        }

    assert selected("lib.py") == {"computed", "program", "django"}
    assert selected("lib.js") == {"computed", "program", "built", "alias", "vue"}
    assert selected("README.md") == {"readme", "program"}
    assert selected("test_plain.py") == {"plain"}


def test_the_command_follows_deleted_files_and_renamed_tests_from_a_subfolder(edited):
    edited.write({"shop/mail.py": None, "tests/test_path.py": None, "tests/db/test_new.py": "x = 1\n"})
    edited.move("tests/test_cart.py", "tests/test_basket.py")
    done = invoke("tests", "--base", "main", cwd=edited.path / "shop")
    assert done.returncode == 0
    assert done.stdout == "../tests/db/test_new.py\n../tests/test_basket.py\n../tests/test_patch.py\n"
    assert "Run 3 of" in done.stderr


def test_several_runners_print_nothing_that_one_of_them_would_take_for_all(edited):
    edited.write({"shop/db.py": "x = 1\n", "web/src/api.ts": "let x\n"})
    both = invoke("tests", cwd=edited.path)
    assert (both.returncode, both.stdout) == (65, "./...\n")
    assert "--runner pytest or --runner vitest" in both.stderr
    assert invoke("tests", "--runner", "vitest", cwd=edited.path).stdout == "web/src/mocking.test.ts\n"
    assert invoke("tests", cwd=edited.path / "web").stdout == "src/mocking.test.ts\n"


def test_no_change_and_an_error_print_no_selector(shop):
    done = invoke("tests", cwd=shop.path)
    assert (done.returncode, done.stdout) == (0, "")
    assert "Nothing is printed" in done.stderr
    done = invoke("tests", "--base", "absent", "--runner", "pytest", cwd=shop.path)
    assert done.returncode and not done.stdout


def test_tests_that_cannot_be_listed_give_no_partial_list(repo):
    files = {
        "src/Tax.java": "class Tax {}\n",
        "src/TaxTest.java": "class TaxTest {}\n",
        "tool.py": "",
        "test_tool.py": "import tool\n",
    }
    repo.commit(files=files)
    repo.write({"src/Tax.java": "class Tax { int a; }\n"})
    done = invoke("tests", cwd=repo.path)
    assert (done.returncode, done.stdout) == (69, "")
    assert "The java tests are not selected" in done.stderr

    repo.commit(files={"coresample.toml": 'exclude = ["test_hidden.py"]\n', "test_hidden.py": "import tool\n"})
    answer = repo.export()("tests.select", ids=["tool.py"], runner="pytest")
    assert (answer["selectors"], answer["complete"]) == ([], False)
    assert "the config excludes" in answer["message"]


@pytest.mark.parametrize(
    ("runner", "tests", "expected"),
    [
        (
            "pytest",
            [("t/a b/test_x.py", "test_a"), ("t/test_y.py", ""), ("u/test_z.py", "T::test_é")],
            ["t", "u/test_z.py::T::test_é"],
        ),
        ("pytest", [("-x/test_a.py", ""), ("@x/test_a.py", "")], ["./-x/test_a.py", "./@x/test_a.py"]),
        ("pytest", [("test_*.py", ""), ("t/test_y.py", "")], ["."]),
        ("vitest", [("src/[id]/a.test.ts", ""), ("lib/b.test.ts", "")], ["src", "lib/b.test.ts"]),
        ("jest", [("src/+page.test.ts", "")], ["src/.page.test.ts"]),
        (
            "go",
            [("a_test.go", ""), ("p/a_test.go", ""), ("p/b_test.go", ""), ("q/r s/a_test.go", "")],
            [".", "./p", "./q/..."],
        ),
    ],
)
def test_a_selector_is_one_word_that_no_shell_or_runner_misreads(runner, tests, expected):
    assert spelled([(runner, Chosen(*test)) for test in tests], "", 1000) == (expected, False)


def test_a_long_list_is_widened_and_never_cut():
    tests = [
        ("pytest", Chosen(f"tests/{folder}/test_{n}.py", f"test_{k}"))
        for folder in "ab"
        for n in range(3)
        for k in range(9)
    ]
    assert len(spelled(tests, "", 10_000)[0]) == 54
    assert spelled(tests, "", 200) == ([f"tests/{folder}/test_{n}.py" for folder in "ab" for n in range(3)], True)
    assert spelled(tests, "", 30) == (["tests/a", "tests/b"], True)


def test_a_summary_counts_the_selection_and_gives_its_command(edited):
    edited.write({"shop/db.py": "x = 1\n"})
    lines = invoke("check", "--base", "main", "--format", "markdown", cwd=edited.path).stdout.splitlines()
    base = edited.git("rev-parse", "HEAD")[:10]
    assert len(lines) == 3
    assert lines[1].endswith(f" Run 1 of 13 test files: `coresample tests --base {base}`")


def test_configs_are_read_as_people_save_them_and_broken_ones_count_as_absent(repo):
    broken = {
        "a/pyproject.toml": "[tool]\npytest = 3\n",
        "b/pytest.ini": "no section\n",
        "c/pyproject.toml": "[tool.pytest\n",
        "d/package.json": "[]",
        "e/package.json": '{"scripts": 1, "ava": {"files": [1]}, "jest": null}',
    }
    tests = {f"{folder}/test_it.py": "import lib\n" for folder in "abc"} | {"f/check_it.py": "import lib\n"}
    saved = {"f/tox.ini": "\ufeff[pytest]\r\npython_files =\r\n  check_*.py", "d/x.js": "", "e/x.js": "", "lib.py": ""}
    repo.commit(files=broken | tests | saved)
    assert repo.export()("tests.select", ids=["lib.py"])["selectors"] == list(tests)
