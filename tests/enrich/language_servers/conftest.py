import os
import sys
from pathlib import Path

import pytest

from tests.helpers.checkout import CHECKOUT

SERVERS = CHECKOUT / "web" / "node_modules" / ".bin"


@pytest.fixture(autouse=True, scope="module")
def servers_on_path():
    """Put the servers that `make test` installs on PATH, and the Node that it installs if the machine has none."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", os.pathsep.join([str(SERVERS), os.environ["PATH"], str(Path(sys.executable).parent)]))
        yield
