import pytest

import coresample
from tests.enrich.tool_findings.shapes import APP, all_bytes, export, imported, result, sarif, statuses

KEY, OLD_KEY = "zq81-hunter-77ab", "older-key-55cd"
LOGIN = f'def login(password="{KEY}"):\n    """Uses {KEY}."""\n    return password\n'


@pytest.mark.parametrize(
    ("tool", "rule"),
    [
        ("Gitleaks", {"id": "aws"}),
        ("ruff", {"id": "S107"}),
        ("semgrep", {"id": "rules.hardcoded-password"}),
        ("CodeQL", {"id": "x", "properties": {"tags": ["external/cwe/cwe-798"]}}),
    ],
)
def test_a_secret_is_nowhere_in_a_full_export(repo, tool, rule):
    copies = {"app.py": APP.replace("return total", f"return '{KEY}'"), "other.py": f"def f(a='{KEY}'): pass\n"}
    repo.commit(files={"old.py": LOGIN.replace(KEY, OLD_KEY) + APP, **copies})
    repo.move("old.py", "login.py")
    repo.commit(files={"login.py": LOGIN + APP})
    secret = sarif(result("login.py", 1, rule["id"], f"Found {KEY}"), name=tool, rules=[rule])
    quoting = sarif(result(text=f"Literal['{KEY}'] is no int"))
    answers = export(repo, secret, quoting, source="full", base="HEAD~1")
    assert KEY.encode() not in all_bytes(answers) and OLD_KEY.encode() not in all_bytes(answers)

    beside, found = (answers("finding.get", id=row["id"]) for row in imported(answers))
    assert (found["excerpt"], found["excerptMissing"], found["finding"]["origin"]["secret"]) == (None, "secret", True)
    assert (beside["excerpt"]["endLine"], beside["finding"]["message"]) == (6, "Literal['[withheld]'] is no int")
    if tool == "Gitleaks":
        assert coresample.verify(answers.path, repo.path)["verdict"] == "matched"


def test_a_secret_that_replaces_another_is_new(repo):
    repo.commit(files={"login.py": LOGIN.replace(KEY, OLD_KEY)})
    repo.commit(files={"login.py": LOGIN})
    log = sarif(result("login.py", 1), name="gitleaks")
    assert ("new", "login.py#login", 1) in statuses(export(repo, log, base_imports=[log], base="HEAD~1"))


def test_no_absolute_path_or_address_is_kept(repo):
    repo.commit(files={"app.py": APP})
    texts = {
        "See /home/zelda/work/app.py and /home/zelda/lib/x.h.": "See app.py and …/x.h.",
        "In C:\\Users\\zelda smith\\x.c, by zelda@example.test": "In …/x.c, by [address]",
        "-I/home/zelda/include '/home/zelda' file:///home/zelda/a.py": "-I… '…' …/a.py",
        "a/b/c, https://example.test/a/b and x / y / z": "a/b/c, https://example.test/a/b and x / y / z",
    }
    log = sarif(
        *(result("/home/zelda/work/app.py", line, text=text) for line, text in enumerate(texts, 1)),
        result("../../home/zelda/x.h", rule="home.zelda.rules.R2"),
        automationDetails={"id": "/home/zelda/config/"},
        invocations=[
            {
                "executionSuccessful": False,
                "toolExecutionNotifications": [{"level": "error", "message": {"text": "No /home/zelda/.rc"}}],
            }
        ],
    )
    answers = export(repo, log)
    assert [row["message"] for row in imported(answers, rule=["R1"])] == list(texts.values())
    assert b"zelda" not in all_bytes(answers)


def test_a_message_does_not_quote_a_file_whose_source_is_never_embedded(repo):
    repo.commit(files={"app.py": APP, "coresample.toml": "no_source = ['app.py']"})
    answers = export(repo, sarif(result(text="`eval(order)` is unsafe")))
    assert len(imported(answers)) == 1 and b"eval(order)" not in all_bytes(answers)
    assert coresample.verify(answers.path, repo.path)["verdict"] == "matched"
