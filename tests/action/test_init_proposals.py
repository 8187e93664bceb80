import re
import tomllib

import pytest

from coresample.support.patterns import compile_patterns
from coresample.surfaces.init.config_text import config_text
from coresample.surfaces.init.proposal import PathProposal, Proposals
from tests.helpers.cli import invoke
from tests.helpers.code import function

OURS = "MIT License\n\nCopyright (c) 2020 The Shop Authors\n"
THEIRS = "MIT License\n\nCopyright (c) 2011 The Tinyzip Authors\n"


def shop():
    files = {"LICENSE": OURS, "package.json": '{"private": true, "scripts": {"start": "node src/web/0.js"}}'}
    for n in range(3):
        files[f"src/model/{n}.js"] = "export const m = 1;\n"
        files[f"src/services/{n}.js"] = f'import {{ m }} from "../model/{n}.js";\nexport const s = m;\n'
        files[f"src/web/{n}.js"] = f'import {{ s }} from "../services/{n}.js";\nimport "./{(n + 1) % 3}.js";\ns();\n'
    return files | {
        "src/model/a.test.js": 'import "../web/0.js";\n',
        "src/jobs/nightly.js": 'import { m } from "../model/0.js";\nexport default m;\n',
        "deps/tiny[zip]/LICENSE": THEIRS,
        "deps/tiny[zip]/zip.py": function("f", 30),
        "deps/ours/LICENSE": OURS.replace("2020", "2023"),
        "deps/ours/a.py": "",
        "lib/fresh/COPYING": THEIRS,
        "lib/fresh/a.py": "",
    }


def test_the_proposed_config_holds_today_and_stops_an_import_upwards(repo):
    repo.commit(files=shop())

    said = invoke("init", repo.path).stdout

    text = (repo.path / "coresample.toml").read_text()
    config = tomllib.loads(text)
    assert "It has 1 vendored folder and 1 layer rule. Review the 2 guesses" in said
    assert config["roles"] == {"generated": [r"/deps/tiny\[zip\]/"]}
    assert [rule["layers"] for rule in config["rules"]] == [[["src/model"], ["src/services"], ["src/web"]]]
    assert config["entry_points"] == []
    assert re.findall(r'(?m)^# +"(/.*)", # \w', text) == ["/src/jobs/", "/lib/fresh/"]
    assert invoke("check", repo.path).returncode == 0

    repo.write({"src/model/new.js": 'import "../web/1.js";\n'})
    failed = invoke("check", repo.path)
    assert failed.returncode == 1
    assert "src/web is above src/model" in failed.stdout


@pytest.mark.parametrize("files", [{}, {"a/x.py": "import b.y\n", "b/y.py": ""}])
def test_a_plain_folder_with_thin_evidence_gets_no_settings(tmp_path, files):
    for path, text in files.items():
        (tmp_path / path).parent.mkdir()
        (tmp_path / path).write_text(text)

    done = invoke("init", tmp_path)

    assert done.stdout == "Wrote coresample.toml.\n"
    assert "warning" not in done.stderr
    assert tomllib.loads((tmp_path / "coresample.toml").read_text()) == {}


@pytest.mark.parametrize("name", ['a"b', "a\nexclude = 1", "a*", "[ab]", "a\\", "!a", "#a", "a\x7f\u2028", "é "])
def test_a_folders_name_stays_text(name):
    found = [PathProposal(f"{name}/", "Why.", is_guess=is_guess) for is_guess in (False, True)]

    config = tomllib.loads(config_text("# [roles]", Proposals(found, [], [])))

    [pattern] = config.pop("roles")["generated"]
    paths = [f"{name}/x.py", "a/x.py", "ab/x.py", f"src/{name}/x.py"]
    assert list(compile_patterns([pattern]).match_files(paths)) == paths[:1]
    assert config == {}
