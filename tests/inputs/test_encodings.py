"""UTF-16 with a byte order mark gives what the same text in UTF-8 gives."""

import pytest

from coresample.extract.file_facts import facts_of
from coresample.extract.languages import decode_source
from coresample.inputs.files.content import Content
from coresample.inputs.files.folder_walk import unignored_files
from tests.enrich.history.test_function_churn import churn
from tests.helpers.code import function
from tests.helpers.repository import Repository

# In UTF-16, 上 holds the byte of a line feed, and 不 that of a carriage return.
FIRST = {
    "a.py": "# 上不\n" + function("f", 2) + function("g", 1),
    "web/main.ts": 'import { b } from "@/b";\nexport function run() {\n  return b("上");\n}\n',
    "web/lib/b.ts": "export function b(x: string) {\n  return x;\n}\n",
    "web/tsconfig.json": '{"compilerOptions": {"paths": {"@/*": ["./lib/*"]}}}\n',
    "notes.md": "# Notes 上\n\n[code](a.py)\n",
    "left/out.py": "x = 1\n",
    "pyproject.toml": '[tool.coresample]\nexclude = ["left/"]\n',
}
SECOND = {"a.py": "# 上不\n# 上\n" + function("f", 2) + function("g", 3), "notes.md": "# Notes 上\n"}
THIRD = {"a.py": "# 上不\n# 上\n" + function("f", 3) + function("g", 3)}


def saved(files, encoding):
    return {path: ("\ufeff" + text.replace("\n", "\r\n")).encode(encoding) for path, text in files.items()}


@pytest.fixture(scope="module")
def twins(tmp_path_factory):
    """One repository in UTF-8, and one that changes from one byte order to the other."""
    exports = []
    for first, second in (("utf-8", "utf-8"), ("utf-16-le", "utf-16-be")):
        repo = Repository(tmp_path_factory.mktemp(first) / "repo")
        repo.commit(files=saved(FIRST, first))
        repo.commit(files=saved(SECOND, second))
        repo.commit(files=saved(THIRD, second))
        exports.append(repo.export(source="full"))
    return exports


def test_code_documents_manifests_and_the_config_are_read(twins):
    plain, wide = twins
    assert wide.files().keys() == plain.files().keys() == FIRST.keys() - {"left/out.py"}
    for node in ("a.py", "a.py#g", "web/main.ts#run", "notes.md"):
        assert wide("source.get", id=node)["windows"] == plain("source.get", id=node)["windows"]
    assert wide("source.get", id="a.py#g")["windows"][0]["text"] == function("g", 3).rstrip()
    assert wide.value("web/main.ts", "fan_out") == 1
    assert wide.completeness()["source"]["state"] == "complete"


def test_history_counts_the_lines_that_git_counts_in_utf8(twins):
    plain, wide = twins
    for node in ("a.py", "notes.md", "web/main.ts"):
        assert wide.value(node, "churn_30d") == plain.value(node, "churn_30d") > 0, node
    assert churn(wide) == churn(plain)
    assert {"a.py#f", "a.py#g"} <= churn(wide).keys()


def test_an_ignore_file_is_read_in_a_plain_folder(repo):
    repo.write({"kept.py": "", "secret.py": "", **saved({".gitignore": "secret.py\n"}, "utf-16-le")})
    assert set(unignored_files(repo.path)) == {".gitignore", "kept.py"}


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_outranks_a_coding_line(encoding):
    text = "# coding: latin-1\nx = 'é上'\n"
    assert decode_source("a.py", ("\ufeff" + text).encode(encoding)) == text


@pytest.mark.parametrize("name", ["zlib", "rot13", "utf-16", "idna", "nonsense"])
def test_a_coding_line_that_python_could_not_use_is_ignored(name):
    text = f"# coding: {name}\nx = 'é'\n"
    assert decode_source("a.py", text.encode()) == text


@pytest.mark.parametrize("data", ["x = 1\n".encode("utf-32"), "x = 1\n".encode("utf-16-le"), b"\xff\xfe\x01\x02\0\0"])
def test_other_files_with_zero_bytes_are_binary(data):
    assert facts_of("a.py", Content(data, b"", too_large=False)).skipped == "binary"
