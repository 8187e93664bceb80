from tests.surfaces.http.crowd import crowd


def test_clients_get_only_whole_answers_or_busy_while_exports_write(tmp_path):
    seen, last = crowd(tmp_path, seconds=3)
    assert last > 1 and seen[1] and seen[last]
