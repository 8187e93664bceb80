"""Coverage that was recorded before an edit is stale wherever the edit moved a line."""

import pytest

from tests.enrich.coverage.shop import CART, FILES, PRICE_GO, PRICE_JAVA, PRICE_TS, RECORDED, lcov

ALL = [RECORDED / name for name in ("coverage-py.xml", "istanbul.json", "jacoco.xml", "go.out")]


def edited(path, old, new):
    assert old in FILES[path]
    return {path: FILES[path].replace(old, new, 1)}


EDITS = {
    "a line at the top": {path: "\n" + FILES[path] for path in (CART, PRICE_TS, PRICE_JAVA, PRICE_GO)},
    "a deleted line": edited(CART, "TAX = 0.2\n", "")
    | edited(PRICE_TS, "// Formats prices.\n", "")
    | edited(PRICE_JAVA, "        int sum = 0;\n", "")
    | edited(PRICE_GO, "\tsum := 0\n", ""),
    "a line in the last function": edited(CART, "        return price\n", "        log(price)\n        return price\n")
    | edited(PRICE_TS, "  return { cents };", "  log(cents);\n  return { cents };")
    | edited(
        PRICE_JAVA, "        System.out", "        half(1);\n        half(2);\n        return;\n        System.out"
    )
    | edited(PRICE_GO, "\treturn price / 2", "\tif price < 0 {\n\t\treturn 0\n\t}\n\treturn price / 2"),
    "a function at the end": {
        CART: FILES[CART] + "\n\ndef more():\n    return 1\n",
        PRICE_TS: FILES[PRICE_TS] + "\nexport function more() {\n  return 1;\n}\n",
        PRICE_JAVA: FILES[PRICE_JAVA][:-2] + "\n    int more() {\n        return 1;\n    }\n}\n",
        PRICE_GO: FILES[PRICE_GO] + "\nfunc More() int {\n\treturn 1\n}\n",
    },
}


@pytest.mark.parametrize("edit", EDITS)
def test_data_of_another_version_is_stale_and_is_not_drawn(shop, edit):
    shop.write(FILES | EDITS[edit])
    ask = shop.export(coverage=ALL)
    for path in EDITS[edit]:
        answer = ask("coverage.get", id=path, include_lines=True)
        assert [path, answer["state"], answer["total"], answer["lines"]] == [path, "stale", None, None]
        assert ask.metric(path, "line_coverage")["missing"] == "stale-coverage"


def test_code_that_tools_leave_out_makes_nothing_stale(repo, tmp_path):
    overloads = "@overload\ndef f(x: int): ...\n@overload\ndef f(x: str): ...\ndef f(x):\n    return x\n"
    files = {
        "main.py": ("x = 1\nif __name__ == '__main__':\n    print(x)\n", [1]),
        "dead.py": ("import os\nraise ImportError()\n\napp = os.name\n", [1, 2]),
        "overloads.py": (overloads, [5, 6]),
        "text.py": ('x = """\nreturn 1\n"""\n"""About x."""\n', [1]),
        "ignored.ts": ("f();\n/* istanbul ignore next */\nfunction f() {\n  return 1;\n}\n", [1]),
        "arrow.ts": ("const f =\n  () => {\n    return 1;\n  };\n", [1, 2, 3, 4]),
        "every-line.js": ("// c8 counts all lines.\n\nfunction f() {\n\n  return 1;\n}\n", range(1, 7)),
    }
    repo.commit()
    repo.write({path: text for path, (text, _) in files.items()})
    (file := tmp_path / "lcov.info").write_text(lcov({path: dict.fromkeys(ran, 1) for path, (_, ran) in files.items()}))
    answer = repo.export(coverage=file)("coverage.get")
    assert (answer["notMeasured"], answer["total"]) == ([], 17)


def test_a_checksum_shows_an_edit_that_moves_no_line(repo, tmp_path):
    repo.commit(files={"same.py": "x = 1\n", "edited.py": "x = 2\n"})
    checked = {1: "1,03/8VLZ86N4fAe+x8uM2iQ"}  # From `printf 'x = 1' | openssl md5 -binary | base64`.
    (file := tmp_path / "lcov.info").write_text(lcov({"same.py": checked, "edited.py": checked}))
    [stale] = repo.export(coverage=file)("coverage.get")["notMeasured"]
    assert (stale["node"]["id"], stale["stale"]) == ("edited.py", True)
