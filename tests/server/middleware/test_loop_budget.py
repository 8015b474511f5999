"""The budget of event-loop time, on clocks that the tests move."""

import asyncio
from types import SimpleNamespace

import pytest

from kmserver.middleware import loop_budget
from kmserver.middleware.loop_budget import BURST_SECONDS, LoopBudget


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0, cpu=0.0)
    monkeypatch.setattr(loop_budget, "monotonic", lambda: clock.now)
    monkeypatch.setattr(loop_budget, "perf_counter", lambda: clock.cpu)
    return clock


async def iterations(count):
    for _ in range(count):
        await asyncio.sleep(0)


def test_only_a_coroutines_own_steps_are_charged(clock):
    async def work():
        for _ in range(3):
            clock.cpu += 0.005
            await asyncio.sleep(0)
        return "done"

    async def someone_else():
        clock.cpu += 1

    async def scene():
        return await asyncio.gather(budget.run(work), someone_else())

    budget = LoopBudget(0.25)
    assert asyncio.run(scene()) == ["done", None]
    assert budget.debt_seconds == pytest.approx(0.015 - BURST_SECONDS)
    clock.now += 0.01
    assert budget.debt_seconds == pytest.approx(0.0025)


def test_errors_and_cancellation_pass_through(clock):
    async def stubborn():
        try:
            await asyncio.Event().wait()
        except asyncio.CancelledError:
            raise LookupError from None

    async def scene():
        task = asyncio.create_task(LoopBudget(0.25).run(stubborn))
        await iterations(1)
        task.cancel()
        await task

    with pytest.raises(LookupError):
        asyncio.run(scene())


@pytest.mark.parametrize(("share", "before", "after"), [(0.25, 4, 8), (None, 20, 20)])
def test_who_overspends_waits_in_order_and_nobody_else_does(clock, share, before, after):
    done = []

    async def call(budget, name):
        await budget.turn()
        clock.cpu += 0.003
        done.append(name)

    async def scene():
        greedy, modest = LoopBudget(share), LoopBudget(share)
        calls = [asyncio.create_task(greedy.run(call, greedy, number)) for number in range(20)]
        await modest.run(call, modest, "first")
        await iterations(50)
        assert done == ["first", *range(before)]
        clock.now += 3600  # saves up no more than a burst
        await calls[after - 1]
        await iterations(50)
        assert done == ["first", *range(after)]
        for each in calls:
            each.cancel()

    asyncio.run(scene())


def test_a_queue_of_cheap_calls_takes_few_iterations(clock):
    async def scene():
        budget = LoopBudget(0.25)
        budget.charge(BURST_SECONDS)
        calls = [asyncio.create_task(budget.turn()) for _ in range(64)]
        await iterations(1)
        calls[0].cancel()
        clock.now += 1
        await iterations(8)
        assert all(each.done() for each in calls)
        assert budget.is_available

    asyncio.run(scene())


@pytest.mark.parametrize(("share", "at_once"), [(0.25, 5), (None, 20)])
def test_calls_that_turn_out_dear_go_on_one_at_a_time(clock, share, at_once):
    done = []

    async def call(reply):
        await reply.wait()
        clock.cpu += 0.0045
        done.append(True)

    async def scene():
        budget, reply = LoopBudget(share), asyncio.Event()
        calls = [asyncio.create_task(budget.run(call, reply)) for _ in range(20)]
        await iterations(1)
        reply.set()
        await iterations(1)
        assert len(done) == at_once
        await asyncio.gather(*calls)  # with the debt unpaid, as they may hold what others need

    asyncio.run(scene())


def test_one_long_pause_makes_nobody_wait_long(clock):
    budget = LoopBudget(0.25)
    budget.charge(5)
    assert budget.debt_seconds == 0
