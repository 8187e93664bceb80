"""Lets git read the checkout in a container job, where it belongs to another user than the one who runs the steps.

actions/checkout marks it as safe only while it runs. Before git 2.38, `safe.directory` counts only in a global or
system config, so this writes a global config of its own that includes the job's. The job's files are not changed.
"""

import os
from pathlib import Path

from job import GIT_CONFIG

_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n"})


def trust_checkout(folder: Path) -> None:
    """Mark the repository around this folder as safe, for this process and for the installed command."""
    folder = folder.resolve()
    root = next((candidate for candidate in (folder, *folder.parents) if (candidate / ".git").exists()), folder)
    includes = "".join(f"path = {_quoted(path)}\n" for path in _global_configs())
    # Later steps run the command in the workspace, which is the current folder.
    safe = "".join(f"directory = {_quoted(path.as_posix())}\n" for path in dict.fromkeys([root, Path.cwd()]))
    GIT_CONFIG.write_bytes(os.fsencode(f"[include]\n{includes}[safe]\n{safe}"))
    os.environ["GIT_CONFIG_GLOBAL"] = str(GIT_CONFIG)


def _global_configs() -> list[str]:
    """List the files that git would have read, in its order."""
    if (named := os.environ.get("GIT_CONFIG_GLOBAL")) is not None:
        return [str(Path(named).absolute())] if named else []
    return [f"{os.environ.get('XDG_CONFIG_HOME') or '~/.config'}/git/config", "~/.gitconfig"]


def _quoted(value: str) -> str:
    return f'"{value.translate(_ESCAPES)}"'
