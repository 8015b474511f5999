import asyncio
import gc
import weakref

import pytest

from kmcore import Morris
from kmserver.middleware.accounting import Call, account
from kmserver.middleware.clients import Client
from kmserver.middleware.context import RequestContext
from kmserver.middleware.limits import Limits
from kmserver.problems import ProblemError


@pytest.fixture
def without_collections():
    gc.disable()
    yield
    gc.enable()


def shed(game):
    raise ProblemError("overloaded", "too many searches")


@pytest.mark.parametrize("fail", [shed, lambda game: game.push("zz")], ids=["shed", "bad move"])
def test_a_refused_call_frees_its_game_at_once(without_collections, fail):
    games = weakref.WeakSet()

    async def work():
        games.add(game := Morris())
        fail(game)

    async def code_of_a_call():
        call = Call("ai.move", "rest", RequestContext(Client("address", "a", 1), "1"))
        try:
            await account(call, Limits(), work)
        except ProblemError as problem:
            return problem.code

    assert asyncio.run(code_of_a_call()) in ("overloaded", "invalid_move")
    assert len(games) == 0
