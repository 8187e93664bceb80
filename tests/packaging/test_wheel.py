import json
import os
import re
import subprocess
import sys
import venv

from tests.packaging.contents import check_sdist, check_wheel
from tests.publish.report.sample import make_sample

USERS_PROGRAM = """import coresample

envelope = coresample.open("shop.html").query("hotspots.list", limit=5)
if envelope["ok"]:
    print(envelope["data"]["rows"])
else:
    code: str = envelope["code"]
coresample.export(source="everything")
"""


def test_the_distributions_hold_nothing_stray(built):
    [sdist] = built.cache.parent.glob("dist/*.tar.gz")
    check_sdist(sdist)
    check_wheel(built.wheel)


def test_an_installed_wheel_exports_a_report_and_has_its_types(tmp_path, built):
    # The install compiles nothing, so let the first command cache the byte code that the others need.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}

    def run(*command):
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    venv.create(tmp_path / "venv", symlinks=True)
    programs = tmp_path / "venv" / "bin"
    run(sys.executable, "-m", "pip", "--python", programs / "python", "install", "--no-compile", built.wheel)

    (tmp_path / "exporter.py").write_text("raise SystemExit('The module of the user was imported.')")
    run(programs / "coresample", "export", make_sample(tmp_path / "shop"), "-o", "shop.html")

    answer = run(programs / "coresample", "query", "hotspots.list", "--from", "shop.html")
    assert json.loads(answer)["data"]["rows"][0]["node"]["id"] == "shop/pricing.py"
    assert b'data-runtime="wasm"' in (tmp_path / "shop.html").read_bytes()

    run(programs / "coresample", "init", "shop", "--workflow", "github", "--action", "shop/coresample@v1")
    assert "uses: shop/coresample@v1" in (tmp_path / "shop/.github/workflows/coresample.yml").read_text()

    (tmp_path / "user.py").write_text(USERS_PROGRAM)
    asking = "import coresample; print(coresample.open('shop.html').query('api.describe')['ok'])"
    assert run(programs / "python", "-c", asking) == "True\n"
    # No public signature names these internal packages, and reading them would be most of mypy's time.
    internal = ",".join(f"coresample.{name}.*" for name in ("operations", "surfaces", "inputs", "publish", "store"))
    (tmp_path / "mypy.ini").write_text(f"[mypy]\n[mypy-{internal}]\nfollow_imports = skip\n")
    mypy = [sys.executable, "-m", "mypy", "--strict", "--python-executable", programs / "python", "user.py"]
    checked = subprocess.run(mypy, cwd=tmp_path, capture_output=True, text=True).stdout
    assert re.findall(r"user.py:(\d+): error: .*\[(.*)\]", checked) == [("7", "assignment"), ("8", "arg-type")], checked
