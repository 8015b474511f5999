import asyncio

import pytest

from kmclient import AsyncClient, BadReplyError, Client, Spec
from tests.client.stand_in import stand_in


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
@pytest.mark.parametrize("variable", ["HTTP_PROXY", "all_proxy"])
def test_a_proxy_variable_does_not_capture_calls_to_this_machine(
    server, monkeypatch, host, variable
):
    async def ask(url):
        async with AsyncClient(url) as client:
            return await client.games()

    with stand_in(server, (500, "", {}), (500, "", {})) as proxy:
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv(variable, proxy.url)
        with Client(f"http://{host}:{server.port}") as client:
            assert client.games() == asyncio.run(ask(client.url))
        assert proxy.calls == []


def test_it_is_heeded_for_another_machine(server, monkeypatch):
    with stand_in(server, (200, '{"games": []}', {})) as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        with Client("http://games.invalid") as client:
            assert client.games() == []


def test_a_redirect_is_reported_with_its_target(server):
    moved = 308, "", {"Location": "https://user:secret@games.invalid/km/v1/games"}
    with stand_in(server, moved) as proxy, Client(proxy.url) as client:
        with pytest.raises(BadReplyError, match=r"308 redirects to https://games\.invalid/km/"):
            client.games()
        assert len(proxy.calls) == 1


def test_a_urls_login_replaces_no_token_and_is_not_shown(server):
    with stand_in(server) as gateway, Client(gateway.url.replace("//", "//ann:p%40ss@")) as client:
        assert client.url == gateway.url
        client.state(Spec("dots"))
        seat = client.create_room("dots", mode="computer")
        assert seat.move("a1-b1").state.moves == ["a1-b1"]
    assert gateway.authorizations == ["Basic YW5uOnBAc3M="] * 2 + [f"Bearer {seat.token}"]
