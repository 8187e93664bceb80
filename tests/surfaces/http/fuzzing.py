"""schemathesis on the served document. For a longer run: python -m tests.surfaces.http.fuzzing REPOSITORY EXAMPLES"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.helpers.cli import COMMAND
from tests.helpers.server import serving

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
# A real repository has files with no symbols, and `not_computed` is 501 by contract. A verify of one takes a while.
ON_A_REAL_REPOSITORY = """
request-timeout = 120
[checks.not_a_server_error]
expected-statuses = ["2xx", "4xx", "501"]
"""


def fuzz(url, examples, phases, config=""):
    command = [COMMAND.with_name("schemathesis"), "run", f"{url}/openapi.json", "--checks", CHECKS, "--no-color"]
    options = ["--seed", "1", "--max-examples", str(examples), "--phases", phases, "--generation-database", "none"]
    with TemporaryDirectory() as scratch:
        Path(scratch, "schemathesis.toml").write_text(config)
        return subprocess.run([*command, *options], cwd=scratch, capture_output=True, text=True)


if __name__ == "__main__":
    with TemporaryDirectory() as store, serving(sys.argv[1], "--base", "HEAD~1", "--store", store) as address:
        done = fuzz(address, int(sys.argv[2]), "coverage,fuzzing", ON_A_REAL_REPOSITORY)
    print(done.stdout, done.stderr)
    sys.exit(done.returncode)
