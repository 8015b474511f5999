"""The pool in this process, with reviews that last until a test lets them end."""

import asyncio
import threading

import pytest

from kmcore import Dots
from kmserver.ai.job import Preemptible
from kmserver.ai.pool import LONG_REVIEW_STEPS, MAX_LONG_REVIEWS, SearchPool
from kmserver.problems import ProblemError
from kmserver.services import Services
from kmserver.settings import Settings
from kmserver.telemetry.metrics import REGISTRY


class EndlessReview:
    def __init__(self, pool, steps=6000):
        self.steps_made, self.may_end, self.closed = 0, False, False
        self.outcome = pool.run(Preemptible(self._begin, steps), 1)

    def _begin(self, time_ms, cancel):
        try:
            while not self.may_end:
                self.steps_made += 1
                yield
        finally:
            self.closed = True
        return self


async def until(condition):
    async with asyncio.timeout(30):
        for _ in iter(condition, True):
            await asyncio.sleep(0.001)


def on_one_thread(scene):
    async def run():
        pool = SearchPool(1, 5, 256)
        with pool.running():
            async with asyncio.timeout(30):
                await scene(pool)

    asyncio.run(run())


def count(name, **labels):
    return REGISTRY.get_sample_value(f"kmcore_{name}", labels)


def search_threads():
    return [thread for thread in threading.enumerate() if thread.name.startswith("search-")]


def test_reviews_take_turns_and_let_a_search_through_and_are_counted_once():
    async def scene(pool):
        waits = count("search_wait_seconds_count")
        reviews = [EndlessReview(pool) for _ in range(4)]
        for _ in range(3):
            made = {review: review.steps_made for review in reviews}
            await until(lambda made=made: all(each.steps_made > made[each] for each in made))
            assert (await pool.run(lambda time_ms, cancel: "move", 100)).answer == "move"
        for review in reviews:
            review.may_end = True
            assert (await review.outcome).answer is review
        assert count("search_wait_seconds_count") == waits + 4 + 3

    on_one_thread(scene)


def test_a_review_is_cancelled_whether_it_runs_or_is_preempted():
    async def scene(pool):
        cancelled = count("searches_total", outcome="cancelled")
        reviews = [EndlessReview(pool) for _ in range(3)]
        await until(lambda: all(review.steps_made for review in reviews))
        for review in reviews:
            review.outcome.cancel()
        await until(lambda: all(review.closed for review in reviews))
        await until(lambda: count("searches_running") + count("search_queue_depth") == 0)
        assert count("searches_total", outcome="cancelled") == cancelled + 3

    on_one_thread(scene)


def test_long_reviews_are_bounded_and_leave_room_for_short_ones():
    async def scene(pool):
        reviews = [EndlessReview(pool) for _ in range(MAX_LONG_REVIEWS)]
        with pytest.raises(ProblemError, match="long games"):
            EndlessReview(pool)
        await until(lambda: all(review.steps_made for review in reviews))
        reviews.append(EndlessReview(pool, LONG_REVIEW_STEPS))
        reviews[0].may_end = True
        await reviews[0].outcome
        for review in [*reviews, EndlessReview(pool)]:
            review.outcome.cancel()

    on_one_thread(scene)


def test_stopping_the_services_ends_the_searches_and_their_threads(tmp_path):
    def search(time_ms, cancel):
        return Dots(rows=5, cols=5).best_move(time_ms=time_ms, cancel=cancel)

    async def scene():
        before = search_threads()
        services = Services(Settings(data_dir=str(tmp_path), ai_threads=2))
        async with services.running():
            assert len(search_threads()) == len(before) + 2
            review = EndlessReview(services.pool)
            await until(lambda: review.steps_made > 0)
            searches = [services.pool.run(search, 600_000) for _ in range(3)]
        assert search_threads() == before
        await asyncio.gather(*searches, return_exceptions=True)
        with pytest.raises(ProblemError, match="shutting down"):
            await review.outcome
        with pytest.raises(ProblemError, match="shutting down"):
            services.pool.run(search, 1)

    asyncio.run(scene())
