"""Checks the roles of examples, benchmarks, templates and vendored code, and of folders that only look like them."""

import pytest

from tests.helpers.code import function

SET_ASIDE = {
    "examples/naval/naval.py": "example", "playground/ssr/index.js": "example", "_examples/chat/main.go": "example",
    "docs/tutorial/examples/todo.py": "example", "packages/ui/demo/app.ts": "example",
    "examples/tests/helper.py": "test", "examples/fixtures/data.py": "fixture",
    "benchmarks/__init__.py": "benchmark", "packages/ui/bench/run.js": "benchmark", "src/sort.bench.ts": "benchmark",
    "packages/benchmarks/run.js": "benchmark", "core/src/jmh/java/Parse.java": "benchmark",
    "packages/create-shop/template-vue/src/main.js": "template", "templates/blog/app.js": "template",
    "{{cookiecutter.name}}/app.py": "template",
    "vendor/javascript/autosize.js": "generated", "shop/_vendor/six.py": "generated",
    "shop/static/js/vendor/jquery.js": "generated", "lib/tool/vendor/thor.rb": "generated",
    "tools/vendor/example.org/lib/lib.go": "generated",
}  # fmt: skip
PRODUCT = [
    "core/src/main/java/com/example/Main.java", "src/com/example/samples/Tube.java", "src/pages/playground/page.tsx",
    "templates/filters.py", "shop/templates/tags.py", "app/views/home.rb", "packages/template-compiler/compile.js",
    "packages/create-shop/src/templates/render.js", "src/create-invoice/templates/pdf.ts",
    "shop/benchmarks/index_funds.py", "samples/models.py", "packages/http-bench/bench/runner.js",
    "app/controllers/vendor/orders_controller.rb", "internal/vendor/invoice.go", "src/billing/vendor/api.ts",
    "src/Vendor/Invoice.php", "demo/kept.py",
]  # fmt: skip
PACKAGES = [
    "packages/ui",
    "packages/create-shop",
    "packages/template-compiler",
    "packages/http-bench",
    "templates/blog",
]


def test_a_folder_gets_a_role_by_its_name_and_place(repo):
    repo.write(dict.fromkeys([*SET_ASIDE, *PRODUCT, "samples/__init__.py"], "\n"))
    repo.write({f"{folder}/package.json": f'{{"name": "{folder.rpartition("/")[2]}"}}' for folder in PACKAGES})
    repo.commit(files={"go.mod": "module example.com/shop\n", "coresample.toml": '[roles]\nsource = ["/demo/"]\n'})
    files, expected = repo.export().files(), SET_ASIDE | dict.fromkeys(PRODUCT, "source")
    assert {path: files[path]["role"] for path in expected} == expected


@pytest.mark.parametrize(("other", "found"), [("setup.py", ["benchmarks/run.py#run"]), ("shop.py", [])])
def test_benchmarks_are_judged_only_if_there_is_no_other_code(repo, other, found):
    repo.commit(files={"benchmarks/run.py": function("run", 30), other: "x = 1\n"})
    assert [row["node"]["id"] for row in repo.export().findings(rule=["function-complexity"])] == found


@pytest.mark.parametrize(("folder", "role"), [("examples", "example"), ("benchmarks", "benchmark")])
def test_a_check_names_a_file_that_moves_out_of_the_gate(repo, folder, role):
    repo.commit(files={"shop/cart.py": function("total", 30), "shop/main.py": "x = 1\n"})
    repo.commit(files={"shop/cart.py": None, f"{folder}/cart.py": function("total", 30)})
    (row,) = repo.export(base="HEAD~1")("review.get", baseline="base")["notAnalysed"]
    assert (row["path"], row["code"]) == (f"{folder}/cart.py", "outside_rule")
    assert f"the role {role}" in row["message"]
