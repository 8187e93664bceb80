import time


def until(holds, seconds=60):
    """Waits for a true value, and gives it."""
    deadline = time.monotonic() + seconds
    while not (value := holds()):
        assert time.monotonic() < deadline, "It never happened"
        time.sleep(0.03)
    return value
