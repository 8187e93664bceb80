"""Packs the Python that a report needs as byte code. It runs in Pyodide, so that the byte code matches."""

import ast
import importlib
import importlib.util
import marshal
import site
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

# Modules that Python, Pyodide or msgspec import only when a call or an error first needs them.
IMPORTED_ON_DEMAND = (
    "_strptime",
    "encodings.ascii",
    "encodings.cp437",
    "encodings.latin_1",
    "encodings.utf_8_sig",
    "heapq",
    "pyodide.ffi",
    "traceback",
    "warnings",
)


def import_statements(core: Path) -> Iterator[str]:
    """Yield every absolute import in the core, including those inside functions."""
    for path in sorted(core.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes(), path)):
            if isinstance(node, ast.Import) or (isinstance(node, ast.ImportFrom) and node.level == 0):
                yield ast.unparse(node)


def load_what_the_core_needs(core: Path) -> None:
    """Import all that the core needs into `sys.modules`. A module that Pyodide lacks fails the build here."""
    sys.path.append(str(core.parent))
    for name in ("msgspec", *IMPORTED_ON_DEMAND):
        importlib.import_module(name)
    for statement in import_statements(core):
        exec(statement, {})


def add_byte_code(archive: zipfile.ZipFile, name: str, source: bytes) -> None:
    # Pyodide reads its own docstrings while it starts.
    optimize = 1 if name.startswith(("pyodide/", "_pyodide/")) else 2
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    header = importlib.util.MAGIC_NUMBER + bytes(12)
    archive.writestr(zipfile.ZipInfo(f"{name}c"), header + marshal.dumps(code))


def pack_standard_library(output: str) -> None:
    """Archive the standard modules that have been imported. They are stored, as the archive is gzipped later."""
    loaded = {getattr(getattr(module, "__spec__", None), "origin", None) for module in list(sys.modules.values())}
    stock_path = next(entry for entry in sys.path if entry.endswith(".zip"))
    with zipfile.ZipFile(stock_path) as stock, zipfile.ZipFile(output, "w") as archive:
        for name in sorted(stock.namelist()):
            if f"{stock_path}/{name}" in loaded:
                add_byte_code(archive, name, stock.read(name))


def pack_wheel(wheel: zipfile.ZipFile, output: str) -> None:
    with zipfile.ZipFile(output, "w") as archive:
        for name in sorted(wheel.namelist()):
            if name.endswith(".py"):
                add_byte_code(archive, name, wheel.read(name))
            elif name.endswith(".so"):
                archive.writestr(zipfile.ZipInfo(name), wheel.read(name))


def pack(wheel_path: str, core: str, stdlib_output: str, packages_output: str) -> str:
    """Write the two archives, and return the wheel's licence text."""
    with zipfile.ZipFile(wheel_path) as wheel:
        wheel.extractall(site.getsitepackages()[0])
        importlib.invalidate_caches()
        load_what_the_core_needs(Path(core))
        pack_standard_library(stdlib_output)
        pack_wheel(wheel, packages_output)
        return wheel.read(next(name for name in wheel.namelist() if name.endswith("/LICENSE"))).decode()
