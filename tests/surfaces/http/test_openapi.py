from query_core.registry import COMMANDS
from tests.surfaces.http.fuzzing import fuzz


def test_the_document_has_every_command(client):
    document = client.get("/openapi.json").json()
    assert document["openapi"].startswith("3.1.")
    assert document["servers"] == [{"url": str(client.base_url).removesuffix("/")}]
    assert list(document["paths"]) == [f"/rpc/{name}" for name in COMMANDS]


def test_schemathesis_finds_no_server_error_and_no_answer_that_breaks_the_document(client):
    done = fuzz(str(client.base_url).removesuffix("/"), 3, "fuzzing")
    assert done.returncode == 0, done.stdout + done.stderr
    assert f"Tested: {len(COMMANDS)}" in done.stdout
