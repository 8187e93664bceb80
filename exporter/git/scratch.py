"""Has git itself interpret a snapshot's `.gitattributes` and `.mailmap`, in a repository that holds nothing else."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from exporter.errors import io_failure
from exporter.git.program import Git
from exporter.paths import decode_path, encode_path, system_path

Identity = tuple[str, str]

# All that git asks of a repository. Written by us and not by `git init`, a full disk is told from git's other failures.
_EMPTY_REPOSITORY = {".git/HEAD": "ref: refs/heads/main\n", ".git/objects/.keep": "", ".git/refs/.keep": ""}


def attributes(files: Mapping[str, str], paths: Iterable[str], names: list[str]) -> dict[str, dict[str, str]]:
    """For each attribute named, the paths on which it is specified, with its value, `set` or `unset`."""
    found: dict[str, dict[str, str]] = {name: {} for name in names}
    if files:
        with _holding(files) as git:
            asked = b"".join(encode_path(path) + b"\0" for path in paths)
            fields = decode_path(git.run("check-attr", "--stdin", "-z", *names, stdin=asked)).split("\0")
        for path, name, value in zip(fields[::3], fields[1::3], fields[2::3], strict=False):
            if value != "unspecified":
                found[name][path] = value
    return found


def mapped_identities(mailmap: str, identities: list[Identity]) -> list[Identity]:
    """Each name and address as the mailmap has it."""
    if not mailmap.strip() or not identities:
        return identities
    with _holding({".mailmap": mailmap}) as git:
        asked = "".join(f"{name} <{address}>\n" for name, address in identities)
        lines = git.run("check-mailmap", "--stdin", stdin=asked.encode()).decode(errors="replace").split("\n")[:-1]
    return [(name.strip(), address.removesuffix(">")) for name, _, address in (line.partition("<") for line in lines)]


@contextmanager
def _holding(files: Mapping[str, str]) -> Iterator[Git]:
    with ExitStack() as stack:
        try:
            folder = Path(stack.enter_context(TemporaryDirectory(prefix="coresample-"))).resolve()
            for path, text in {**_EMPTY_REPOSITORY, **_harmless(files, folder)}.items():
                target = folder / system_path(path)
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(text.encode())
        except OSError as error:
            raise io_failure(
                f"The temporary folder cannot be written: {error.strerror}. TMPDIR chooses another place."
            ) from error
        settings = {"mailmap.file": "", "mailmap.blob": "", "core.ignoreCase": "false"}
        yield Git(folder, settings, {"GIT_DIR": str(folder / ".git"), "GIT_WORK_TREE": str(folder)})


def _harmless(files: Mapping[str, str], folder: Path) -> dict[str, str]:
    """A tree can be made by hand to hold names that lead out of the folder, or into `.git`."""
    targets = {path: (folder / system_path(path)).resolve() for path in files}
    return {
        path: files[path]
        for path, target in targets.items()
        if target.is_relative_to(folder) and ".git" not in map(str.lower, target.relative_to(folder).parts)
    }
