import asyncio
import re
import subprocess
import sys
from contextlib import aclosing
from pathlib import Path

import pytest

import kmclient
from kmclient import ApiError, AsyncClient, AsyncSeat, Client, Seat, Spec, UnreachableError
from tests.client.stand_in import LOSE, PASS, stand_in
from tools.processes import Server


def run(url, program):
    async def main():
        async with AsyncClient(url) as client:
            return await program(client)

    return asyncio.run(main())


@pytest.mark.parametrize(("blocking", "awaiting"), [(Client, AsyncClient), (Seat, AsyncSeat)])
def test_it_has_every_method_of_the_blocking_client(blocking, awaiting):
    one, other = ({name for name in dir(kind) if name[0] != "_"} for kind in (blocking, awaiting))
    assert one == other


def test_two_tasks_play_each_other(server):
    async def play(client, seat):
        async with aclosing(seat.watch()) as rooms:
            async for room in rooms:
                if room.state.result:
                    break
                if room.state.turn == seat.player and room.version >= known[seat.player]:
                    choice = await client.best_move(room.state.spec(), strength=5)
                    known[seat.player] = (await seat.move(choice.move)).version
        return room.state.scores

    async def program(client):
        host = await client.create_room("dots", {"rows": 2, "cols": 3}, require_presence=False)
        guest = await client.join(host.room.id, host.invite)
        return await asyncio.gather(play(client, host), play(client, guest))

    known = {1: 0, 2: 0}
    first, second = run(server.url, program)
    assert (first, sum(first)) == (second, 6)


def test_a_refusal_has_its_cause_and_values(server):
    with pytest.raises(ApiError) as caught:
        run(server.url, lambda client: client.state(Spec("dots", moves="a1-b1 a9-b9")))
    assert (caught.value.cause, caught.value.values["last"]) == ("dot_off_board", "e5")


def test_lost_answers_are_retried_and_act_once(server):
    async def program(client):
        seat = await client.create_room("dots", mode="computer", level="easy")
        moves = (await seat.move("a1-b1")).state.moves
        return moves[0], await seat.cancel()

    with stand_in(server, PASS, LOSE, PASS, LOSE) as proxy:
        assert run(proxy.url, program) == ("a1-b1", None)
        assert len(proxy.calls) == 5


def test_a_stream_outlives_a_restart(tmp_path):
    async def program(client):
        host, losses = await client.create_room("dots", mode="computer"), []
        async with aclosing(host.watch(on_lost=losses.append)) as rooms:
            await anext(rooms)
            server.kill()
            server.start()
            await host.resign()
            return (await anext(rooms)).status, list(map(type, losses))

    with Server(tmp_path) as server:
        assert run(server.url, program) == ("finished", [UnreachableError])


@pytest.mark.full
def test_a_type_checker_knows_which_calls_to_await():
    program = """
from kmclient import AsyncClient, Client
async def main(one: Client, other: AsyncClient) -> None:
    reveal_type(one.create_room("dots").move("a1-b1").version)
    reveal_type((await (await other.create_room("dots")).move("a1-b1")).version)
    other.games()[0]
    one.best_move("dots")
"""
    command = [sys.executable, "-m", "mypy", "--config-file=", "--cache-dir=/dev/null"]
    search = {"MYPYPATH": str(Path(kmclient.__file__).parent.parent)}
    ended = subprocess.run([*command, "-c", program], capture_output=True, text=True, env=search)
    assert len(re.findall(r'Revealed type is "(?:builtins\.)?int"', ended.stdout)) == 2
    assert re.findall(r"<string>:(\d+): error", ended.stdout) == ["6", "7"]
