"""Searches unpacked exports, and a server's answers, for what a diff must not give out."""

import pytest

from coresample.operations.guarded_source import GuardedSource
from coresample.operations.open_source import SourceAt
from coresample.support.engine import make_engine
from tests.enrich.tool_findings.shapes import export, result, sarif
from tests.helpers.repository import Repository
from tests.helpers.unpacking import everything_in, found

OLD_TOKEN, NEW_TOKEN = ("ghp_" + word * 4 for word in ("k3J9xQ2mZ", "Wv81TbN4c"))
KEY_LINES = [f"MIIEowIBAAKCAQEA{number}vX9q2Lr7Zt4Kp1Ws8Yd3Hf6Jn0Bm5Cg2Ue7Ia4Oq9Rx1Tz6" for number in range(12)]
KEY = "\r\n".join(["-----BEGIN RSA PRIVATE KEY-----", *KEY_LINES, "-----END RSA PRIVATE KEY-----", ""])
BLOCK = "".join(f"a line that leaves the private folder, number {number}\n" for number in range(4))
PRIVATE = ["OldPrivate", "NewPrivate", "DeletedPrivate", "MovedPrivate", "LinkTarget", "ExcludedText", "UntrackedText"]


@pytest.fixture(scope="module")
def repo(tmp_path_factory):
    repo = Repository(tmp_path_factory.mktemp("private") / "repo")
    files = {"private/a.txt": f"OldPrivate\n{BLOCK}", "private/gone.txt": "DeletedPrivate\n", "open.txt": "one\n"}
    files |= {"private/leaves.txt": f"{BLOCK.upper()}MovedPrivate\n", "id.txt": KEY, "ci.yml": f"a: {OLD_TOKEN}\n"}
    repo.commit(files=files | {"coresample.toml": 'no_source = ["private/"]\nexclude = ["skipped/"]\n'})
    (repo.path / "private/link").symlink_to("LinkTarget")
    files = {"private/a.txt": "NewPrivate\n", "private/gone.txt": None, "open.txt": f"one\nPublicText\n{BLOCK}"}
    files |= {"private/leaves.txt": None, "left.txt": f"{BLOCK.upper()}MovedPrivate\nmore\n"}
    files |= {"id.txt": KEY.replace("QEA6", "QEB6"), "ci.yml": f"a: {NEW_TOKEN}\n", "skipped/a.txt": "ExcludedText\n"}
    repo.commit(files=files | {"coresample.toml": 'exclude = ["skipped/"]\n'})
    repo.write({"notes.txt": "UntrackedText\n", "draft.py": "DRAFT = 'UntrackedCode'\n"})
    return repo


@pytest.fixture(scope="module")
def exported(repo):
    return repo.export(base="HEAD~")


def reasons(listed):
    return {file["id"]: file["missing"] for file in listed["rows"] if "missing" in file}


BY_CONFIG = dict.fromkeys(["private/a.txt", "private/gone.txt", "private/link", "left.txt"], "withheld-by-config")
SERVED = BY_CONFIG | {"skipped/a.txt": "excluded", "notes.txt": "untracked"}


def test_an_export_holds_no_private_line(exported):
    words = [*PRIVATE, OLD_TOKEN, NEW_TOKEN, "vX9q2Lr7Zt4", "UntrackedCode", "PublicText"]

    assert found(words, everything_in(exported.path)) == {"PublicText"}
    assert reasons(exported("diff.list", baseline="base")) == SERVED | {"draft.py": "untracked"}


def test_credentials_are_masked_on_both_sides(exported):
    diff = exported("diff.get", id="ci.yml", baseline="base")

    assert (diff["hunks"][0]["lines"], diff["maskedLines"]) == (["-a: [masked]", "+a: [masked]"], 2)


def test_no_move_tells_what_a_private_file_held(exported):
    assert exported("diff.get", id="open.txt", baseline="base")["moves"] == []


def test_a_server_withholds_the_same_but_for_untracked_code(repo, exported):
    ask = make_engine(GuardedSource(SourceAt(repo.path))).query
    listed = ask("diff.list", {"baseline": "base"})["data"]
    answers = [ask("diff.get", {"id": file["id"], "baseline": "base"})["data"] for file in listed["rows"]]

    assert reasons(listed) == SERVED
    assert found([*PRIVATE, "UntrackedCode"], str(answers).encode()) == {"UntrackedCode"}
    assert not any(answer["moves"] for answer in answers)


def test_without_source_the_lines_are_only_counted(repo):
    bare = repo.export(base="HEAD~", source="none")
    diff = bare("diff.get", id="open.txt", baseline="base")

    assert (diff["added"], diff["hunks"], diff["missing"]) == (5, [], "no-source")
    assert not found([*PRIVATE, "PublicText", "leaves the private"], everything_in(bare.path))


def test_a_secret_that_a_scanner_flagged_is_masked_in_other_files(tmp_path):
    secret, scanned = "zq81-hunter-77ab", Repository(tmp_path / "repo")
    scanned.commit(files={"notes.txt": f"Once {secret}\n"})
    scanned.commit(files={"login.py": f'WORD = "{secret}"\n', "notes.txt": f"Use {secret}\nKept\n"})
    answers = export(scanned, sarif(result("login.py", 1), name="gitleaks"), base="HEAD~")

    assert not found([secret], everything_in(answers.path))
    assert reasons(answers("diff.list", baseline="base")) == {"login.py": "withheld-for-secrets"}
    [hunk] = answers("diff.get", id="notes.txt", baseline="base")["hunks"]
    assert hunk["lines"] == ["-[masked]", "+[masked]", "+Kept"]
