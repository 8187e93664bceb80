"""Builds `query_core` as a byte-compiled wheel of its own, and downloads msgspec's Pyodide wheel beside it.

Usage, under the Python that Pyodide runs: python -m build_tools.core_wheel FOLDER
"""

import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from build_tools.report_assets import download_wasm_wheel, pyodide_runtime

ROOT = Path(__file__).parents[1]


def require_pyodides_python() -> None:
    wanted = pyodide_runtime()["python"]
    if wanted.split(".")[:2] != list(map(str, sys.version_info[:2])):
        sys.exit(f"Pyodide runs Python {wanted}, which cannot load this Python's byte code. Set CORE_VERSION.")


def build_source_wheel(folder: str) -> str:
    product = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    project = {
        "name": "coresample-core",
        "version": product["version"],
        "description": "Answers coresample's commands from a dataset.",
        "dependencies": [needed for needed in product["dependencies"] if needed.startswith("msgspec")],
    }
    config = {"project": project, "tool": {"hatch": {"build": {"only-include": ["query_core"]}}}}
    [wheel] = WheelBuilder(str(ROOT), config=config).build(directory=folder, versions=["standard"])
    return wheel


def main(output: Path) -> None:
    require_pyodides_python()
    with tempfile.TemporaryDirectory() as core, tempfile.TemporaryDirectory() as dependency:
        pyodide = Path(sys.executable).with_name("pyodide")
        subprocess.run([pyodide, "py-compile", "--silent", build_source_wheel(core)], check=True)
        [compiled] = Path(core).glob("*.whl")
        wheels = [compiled, download_wasm_wheel(dependency)]
        output.mkdir(parents=True, exist_ok=True)
        for wheel in wheels:
            for earlier in output.glob(f"{wheel.name.partition('-')[0]}-*.whl"):
                earlier.unlink()
            print(shutil.copy(wheel, output))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
