"""The server answers only under the path that it prints."""

import re
from contextlib import closing

import httpx2
import pytest

from tests.helpers.cli import invoke
from tests.helpers.server import Connection, serving

ROUTES = ["", "/", "/ping", "/status", "/openapi.json", "/app.js", "/app.css", "/rpc/snapshot.list"]


def token_of(client):
    return client.base_url.path.strip("/")


def test_every_path_outside_the_token_gets_the_same_refusal(client):
    token, answers = token_of(client), set()
    prefixes = ["", "/", "/wrong", f"/{token[:-1]}", f"/{token}0", f"/{token.upper()}X", f"/x/{token}", "/%ff%C3%A9"]
    with closing(Connection(f"http://127.0.0.1:{client.base_url.port}")) as connection:
        for path in (prefix + route for prefix in prefixes for route in ROUTES):
            for method in ("GET", "POST", "OPTIONS"):
                connection.request(method, path)
                response = connection.getresponse()
                headers = tuple(header for header in response.getheaders() if header[0] != "date")
                answers.add((response.status, headers, response.read()))
    [(status, headers, body)] = answers
    assert status == 404
    assert b"the whole URL" in body
    assert token not in f"{headers}{body}"


def test_both_spellings_of_the_url_give_the_page_whose_links_all_answer(client):
    url = str(client.base_url).removesuffix("/")
    page = client.get(url)
    assert (page.status_code, page.url.path, page.text) == (200, f"/{token_of(client)}", client.get(f"{url}/").text)
    assert page.headers["referrer-policy"] == "same-origin"
    links = re.findall(r'(?:href|src)="(/[^"]*)"', page.text)
    assert [client.get(page.url.join(link)).status_code for link in links] == [200] * 3


def test_the_openapi_document_names_a_forwarded_port(client):
    document = client.get("/openapi.json", headers={"Host": "localhost:9000"}).json()
    assert document["servers"] == [{"url": f"http://localhost:9000/{token_of(client)}"}]


def test_the_token_is_random_unless_the_environment_or_the_flag_fixes_it(client, shop, monkeypatch):
    def printed_token(variable, *flags):
        monkeypatch.setenv("CORESAMPLE_TOKEN", variable)
        with serving("--from", shop.path, *flags) as url:
            assert httpx2.get(f"{url}/ping", trust_env=False).status_code == 200
            return url.split("/", 3)[3]

    assert re.fullmatch("[0-9a-f]{32}", random := printed_token(""))
    assert random != token_of(client)
    assert printed_token("from-the_environment.1") == "from-the_environment.1"
    assert printed_token("not valid", "--token", "status") == "status"


@pytest.mark.parametrize("token", ["a/b", "..", "a b", "a%2f", "a?b", "a#b", '"><b>', "é", "line\n", "x" * 257])
def test_a_token_that_cannot_be_a_path_segment_is_refused_and_not_repeated(tmp_path, token):
    for done in (invoke("serve", tmp_path, f"--token={token}"), invoke("serve", tmp_path, CORESAMPLE_TOKEN=token)):
        assert (done.returncode, done.stdout) == (65, "")
        assert "CORESAMPLE_TOKEN" in done.stderr and token not in done.stderr


def test_an_empty_token_does_not_open_the_server(tmp_path):
    assert invoke("serve", tmp_path, "--token=").returncode == 65
