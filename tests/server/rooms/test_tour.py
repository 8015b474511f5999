import pytest

from tests.server.tour import Tour, by_rest, by_rpc, by_websocket


@pytest.mark.parametrize("transport", [by_rest, by_rpc, by_websocket])
def test_a_match_by_each_transport(site, game, transport):
    Tour(site, game, transport).run()
