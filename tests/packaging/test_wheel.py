import json
import re
import subprocess
import sys
import venv

from tests.packaging.contents import check_sdist, check_wheel
from tests.report.sample import make_sample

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
    def run(*command):
        return subprocess.run(command, cwd=tmp_path, check=True, stdout=subprocess.PIPE, text=True).stdout

    venv.create(tmp_path / "venv", symlinks=True)
    programs = tmp_path / "venv" / "bin"
    run(sys.executable, "-m", "pip", "--python", programs / "python", "install", "--no-compile", built.wheel)

    run(programs / "coresample", "export", make_sample(tmp_path / "shop"), "-o", "shop.html")

    answer = run(programs / "coresample", "query", "hotspots.list", "--from", "shop.html")
    assert json.loads(answer)["data"]["rows"][0]["node"]["id"] == "shop/pricing.py"
    assert b'data-runtime="wasm"' in (tmp_path / "shop.html").read_bytes()

    run(programs / "coresample", "init", "shop", "--workflow", "github", "--action", "shop/coresample@v1")
    assert "uses: shop/coresample@v1" in (tmp_path / "shop/.github/workflows/coresample.yml").read_text()

    (tmp_path / "user.py").write_text(USERS_PROGRAM)
    asking = "import coresample; print(coresample.open('shop.html').query('api.describe')['ok'])"
    assert run(programs / "python", "-c", asking) == "True\n"
    # No public signature names the exporter, and reading it would be most of mypy's time.
    (tmp_path / "mypy.ini").write_text("[mypy]\n[mypy-exporter.*]\nfollow_imports = skip\n")
    mypy = [sys.executable, "-m", "mypy", "--strict", "--python-executable", programs / "python", "user.py"]
    checked = subprocess.run(mypy, cwd=tmp_path, capture_output=True, text=True).stdout
    assert re.findall(r"user.py:(\d+): error: .*\[(.*)\]", checked) == [("7", "assignment"), ("8", "arg-type")], checked
