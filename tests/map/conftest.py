import os
import sys
from pathlib import Path

import pytest

SERVERS = Path(__file__).parents[2] / "web" / "node_modules" / ".bin"


@pytest.fixture(autouse=True, scope="module")
def servers_on_path():
    """Those that `make test` installs, and the Node that it installs where there is none."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", os.pathsep.join([str(SERVERS), os.environ["PATH"], str(Path(sys.executable).parent)]))
        yield
