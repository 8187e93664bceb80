#!/usr/bin/env bash
# Runs the Python that setup-python installed. That build looks for libpython at its path on the host, and a container
# job mounts it at another. The library path is set for this process alone, so the job's own Python is not affected.
export LD_LIBRARY_PATH="${PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
exec "$PYTHON" "$@"
