"""The schedule, on a clock that the tests move."""

from random import Random

import pytest

from kmserver.ai.scheduler import Scheduler, Slot

FLOOR = 20


def ask(schedule, now, time):
    slot = Slot(now, now + time)
    return slot if schedule.admit(slot, now) else None


def begin(schedule, now, time):
    assert ask(schedule, now, time)
    return schedule.start_next(now)


def simulate(threads, arrivals):
    """Every search uses all the time that it is given. Gives each admitted one and its end."""
    schedule, ended, arrivals = Scheduler(threads, FLOOR, 1000), [], sorted(arrivals, reverse=True)
    while arrivals or schedule.running:
        first = min(schedule.running, key=lambda slot: slot.due, default=None)
        if first and not (arrivals and arrivals[-1][0] < first.due):
            now = first.due
            schedule.finish(first, now)
            ended.append((first, now))
        else:
            now, time = arrivals.pop()
            ask(schedule, now, time)
        while schedule.waiting and len(schedule.running) < threads:
            schedule.start_next(now)
    return ended


def test_with_a_thread_each_searches_get_all_their_time():
    ended = simulate(3, [(0, 1000), (1, 200), (2, 50)])
    assert [end - slot.started for slot, end in ended] == [50, 200, 1000]


@pytest.mark.parametrize(("callers", "share"), [(4, 100), (8, 50), (20, FLOOR)])
def test_searches_shorten_alike_as_the_queue_grows(callers, share):
    ended = simulate(2, [(0, 200)] * callers)
    assert [end - slot.started for slot, end in ended] == pytest.approx([share] * callers)


def test_only_past_the_floor_is_a_search_refused():
    assert len(simulate(2, [(0, 200)] * 64)) == 2 * 200 // FLOOR


def test_a_full_queue_of_brief_searches_still_has_room_for_a_patient_one():
    schedule = Scheduler(1, FLOOR, 1000)
    while ask(schedule, 0, 200):
        pass
    assert ask(schedule, 0, 1000)


def test_a_long_search_makes_room_and_gets_it_back():
    schedule = Scheduler(1, FLOOR, 1000)
    long = begin(schedule, 0, 10_000)
    brief = ask(schedule, 5000, 200)
    assert long.due == 5000 + FLOOR
    schedule.withdraw(brief, 5001)
    assert long.due == 10_000


def test_the_search_that_ends_soonest_is_the_one_to_make_room():
    schedule = Scheduler(2, FLOOR, 1000)
    long, brief = begin(schedule, 0, 10_000), begin(schedule, 0, 200)
    ask(schedule, 0, 200)
    assert (long.due, brief.due) == (10_000, 100)


def test_the_queue_has_a_capacity():
    schedule = Scheduler(2, FLOOR, 3)
    assert sum(ask(schedule, 0, 10_000) is not None for _ in range(100)) == 2 + 3


def test_a_search_is_preempted_only_past_its_due_and_for_one_with_no_thread():
    schedule = Scheduler(2, FLOOR, 1000)
    review = begin(schedule, 0, 100)
    assert not schedule.should_preempt(review, 500)
    assert ask(schedule, 0, 100)
    assert not schedule.should_preempt(review, 500)
    assert ask(schedule, 0, 100)
    assert not schedule.should_preempt(review, review.due - 1)
    assert schedule.should_preempt(review, review.due)


def test_preempted_searches_take_turns_of_one_floor():
    schedule = Scheduler(1, FLOOR, 1000)
    reviews, turns, now = [ask(schedule, 0, 1) for _ in range(3)], [], 0
    for _ in range(9):
        slot = schedule.start_next(now)
        turns.append((slot, slot.due - now))
        now = slot.due
        schedule.preempt(slot, now, 1000)
    assert [slot for slot, _ in turns] == reviews * 3
    assert [length for _, length in turns[3:]] == pytest.approx([FLOOR] * 6)


def test_preempted_searches_keep_their_places_but_keep_no_brief_one_out():
    schedule = Scheduler(1, FLOOR, 100)
    for _ in range(99):  # more than can have their floors within the grace
        schedule.preempt(begin(schedule, 0, 1), 0, 1000)
    schedule.start_next(0)
    brief = ask(schedule, 0, 50)
    assert schedule.waiting[0] is brief
    assert ask(schedule, 0, 100)
    assert not ask(schedule, 0, 100_000)


def test_a_soft_deadline_queues_behind_and_is_not_an_overrun():
    schedule = Scheduler(1, FLOOR, 1000)
    for _ in range(100):
        assert schedule.admit(late := Slot(0, 1, grace=300), 0)
        brief = ask(schedule, 0, 50)
        assert schedule.waiting == [brief, late]
        schedule.withdraw(brief, 0)
        schedule.finish(schedule.start_next(0), 300)
    assert sum(ask(schedule, 0, 200) is not None for _ in range(100)) == 200 // FLOOR


def test_searches_that_overrun_make_it_admit_fewer():
    schedule = Scheduler(1, FLOOR, 1000)
    for _ in range(100):
        schedule.finish(begin(schedule, 0, 200), 200 + FLOOR)
    assert sum(ask(schedule, 0, 200) is not None for _ in range(100)) == 5


@pytest.mark.parametrize("threads", [1, 2, 7])
@pytest.mark.parametrize("gap", [1, 10, 100])
def test_whoever_is_admitted_gets_the_floor_and_is_answered_in_time(threads, gap):
    random = Random(gap)
    times = (1, 10, 50, 200, 1000, 10_000)
    arrivals = [(random.uniform(0, 1000 * gap), random.choice(times)) for _ in range(1000)]
    for slot, end in simulate(threads, arrivals):
        assert end - slot.started >= min(FLOOR, (slot.deadline - slot.arrived) / 2) - 1e-6
        assert end <= max(slot.deadline, slot.arrived + 2 * FLOOR) + FLOOR
