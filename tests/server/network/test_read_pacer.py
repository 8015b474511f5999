import asyncio

from kmserver.network.read_pacer import READS_AN_ITERATION, ReadPacer


def test_reads_past_an_iterations_fill_go_in_order_in_the_next_ones():
    async def scene():
        pacer = ReadPacer()
        assert not any(pacer.enter() for _ in range(READS_AN_ITERATION))
        turns = [pacer.enter() for _ in range(READS_AN_ITERATION + 1)]
        await asyncio.sleep(0)
        turns.append(pacer.enter())
        assert [turn.is_set() for turn in turns] == [True] * READS_AN_ITERATION + [False] * 2
        await asyncio.sleep(0)
        assert all(turn.is_set() for turn in turns)
        assert pacer.enter() is None

    asyncio.run(scene())
