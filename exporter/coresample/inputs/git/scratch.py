"""Uses git to interpret a snapshot's `.gitattributes` and `.mailmap`, in an otherwise empty temporary repository."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from coresample.inputs.git.program import WITHOUT_USER_CONFIG, Git
from coresample.support.errors import io_failure
from coresample.support.paths import decode_path, encode_path, system_path

Identity = tuple[str, str]

# These files are all that git needs. Writing them without `git init` lets a full disk be reported as such.
_EMPTY_REPOSITORY = {".git/HEAD": "ref: refs/heads/main\n", ".git/objects/.keep": "", ".git/refs/.keep": ""}


def attributes(files: Mapping[str, str], paths: Iterable[str], names: list[str]) -> dict[str, dict[str, str]]:
    """Map each attribute in `names` to the paths that specify it, each with its value, `set` or `unset`."""
    found: dict[str, dict[str, str]] = {name: {} for name in names}
    if files:
        with scratch_repository(files) as git:
            asked = b"".join(encode_path(path) + b"\0" for path in paths)
            fields = decode_path(git.run("check-attr", "--stdin", "-z", *names, stdin=asked)).split("\0")
        for path, name, value in zip(fields[::3], fields[1::3], fields[2::3], strict=False):
            if value != "unspecified":
                found[name][path] = value
    return found


def mapped_identities(mailmap: str, identities: list[Identity]) -> list[Identity]:
    """Apply a mailmap to pairs of a name and an email address."""
    if not mailmap.strip() or not identities:
        return identities
    with scratch_repository({".mailmap": mailmap}) as git:
        asked = "".join(f"{name} <{address}>\n" for name, address in identities)
        lines = git.run("check-mailmap", "--stdin", stdin=asked.encode()).decode(errors="replace").split("\n")[:-1]
    return [(name.strip(), address.removesuffix(">")) for name, _, address in (line.partition("<") for line in lines)]


@contextmanager
def temporary_folder(files_for: Callable[[Path], Mapping[str, str]]) -> Iterator[Path]:
    """Yield a new folder that holds the files which `files_for` returns for it."""
    with ExitStack() as stack:
        try:
            folder = Path(stack.enter_context(TemporaryDirectory(prefix="coresample-"))).resolve()
            for path, text in files_for(folder).items():
                target = folder / system_path(path)
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(text.encode())
        except OSError as error:
            raise io_failure(
                f"The temporary folder cannot be written: {error.strerror}. TMPDIR chooses another folder."
            ) from error
        yield folder


@contextmanager
def scratch_repository(files: Mapping[str, str]) -> Iterator[Git]:
    with temporary_folder(lambda folder: _EMPTY_REPOSITORY | _harmless(files, folder)) as folder:
        environment = {"GIT_DIR": str(folder / ".git"), "GIT_WORK_TREE": str(folder)}
        yield Git(folder, environment=WITHOUT_USER_CONFIG | environment)


def _harmless(files: Mapping[str, str], folder: Path) -> dict[str, str]:
    """Drop the files whose paths lead outside the folder or into `.git`, which a crafted tree can contain."""
    targets = {path: (folder / system_path(path)).resolve() for path in files}
    return {
        path: files[path]
        for path, target in targets.items()
        if target.is_relative_to(folder) and ".git" not in map(str.lower, target.relative_to(folder).parts)
    }
