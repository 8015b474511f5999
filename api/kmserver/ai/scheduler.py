"""Decides which searches are admitted, which runs next, and by when each must end.

Nothing here waits or reads a clock. Times are seconds on the caller's clock.
"""

import heapq
from bisect import bisect_right
from dataclasses import dataclass
from operator import attrgetter
from typing import Generic, TypeVar

_PATIENCE = 2  # in floors: how long even the briefest search waits, rather than be refused
_OVERRUN_MEMORY = 0.9

_by_deadline = attrgetter("deadline")
_by_queue_deadline = attrgetter("queue_deadline")


@dataclass(eq=False)
class Slot:
    arrived: float
    deadline: float
    grace: float = 0  # makes the deadline soft: it queues as if due this much later
    floor: float = 0  # the least time that it will be given
    started: float = 0
    due: float = 0  # once it has started, when it must end as things stand

    @property
    def queue_deadline(self) -> float:
        return self.deadline + self.grace


SlotT = TypeVar("SlotT", bound=Slot)


class Scheduler(Generic[SlotT]):
    """Earliest deadline first. A running search shares its thread with those that wait for it."""

    def __init__(self, threads: int, floor: float, capacity: int) -> None:
        self.waiting: list[SlotT] = []
        self.running: list[SlotT] = []
        self._threads, self._floor, self._capacity = threads, floor, capacity
        self._overrun = 0.0  # how far past their due searches have been ending

    def admit(self, slot: SlotT, now: float) -> bool:
        """Queue the search, unless it or one behind it could not get its floor in time."""
        if len(self.waiting) + len(self.running) >= self._capacity + self._threads:
            return False
        slot.floor = min(self._floor, (slot.queue_deadline - slot.arrived) / 2)
        place = self._enqueue(slot)
        if not self._is_feasible_from(place, now):
            del self.waiting[place]
            return False
        self._share_out(now)
        return True

    def withdraw(self, slot: SlotT, now: float) -> None:
        if slot in self.waiting:
            self.waiting.remove(slot)
            self._share_out(now)

    def start_next(self, now: float) -> SlotT:
        slot = self.waiting.pop(0)
        slot.started, slot.due = now, max(slot.deadline, now + slot.floor)
        self.running.append(slot)
        self._share_out(now)
        return slot

    def should_preempt(self, slot: SlotT, now: float) -> bool:
        """Whether the search is past its due, and another has no thread to go to."""
        return now >= slot.due and len(self.waiting) + len(self.running) > self._threads

    def preempt(self, slot: SlotT, now: float, grace: float) -> None:
        """Round robin: requeue a running search, for one floor at a turn. It is never refused."""
        self.running.remove(slot)
        slot.deadline, slot.grace, slot.floor = now, grace, self._floor
        self._enqueue(slot)
        self._share_out(now)

    def finish(self, slot: SlotT, now: float) -> None:
        self.running.remove(slot)
        if not slot.grace:
            overrun = min(max(0, now - slot.due), self._floor)
            self._overrun += (1 - _OVERRUN_MEMORY) * (overrun - self._overrun)

    def _enqueue(self, slot: SlotT) -> int:
        place = bisect_right(self.waiting, slot.queue_deadline, key=_by_queue_deadline)
        self.waiting.insert(place, slot)
        return place

    def _is_feasible_from(self, place: int, now: float) -> bool:
        """Play the queue out with every search cut to its floor."""
        free_at = [now] * (self._threads - len(self.running))
        free_at += [max(now, min(slot.due, now + slot.floor)) for slot in self.running]
        heapq.heapify(free_at)
        for index, slot in enumerate(self.waiting):
            end = free_at[0] + slot.floor
            latest = max(slot.queue_deadline, slot.arrived + _PATIENCE * self._floor)
            # A soft deadline is no reason to refuse another search.
            if end > latest and (index == place or (index > place and not slot.grace)):
                return False
            heapq.heapreplace(free_at, end + self._overrun)
        return True

    def _share_out(self, now: float) -> None:
        """Deal the waiting to the threads in turn, and give all on one thread equal time.

        Idle threads are dealt to first, then those that end soonest, which spares long searches.
        """
        self.running.sort(key=_by_deadline)
        for lane, slot in enumerate(self.running, self._threads - len(self.running)):
            fair = slot.deadline
            for sharers, follower in enumerate(self.waiting[lane :: self._threads], 2):
                share = (follower.queue_deadline - slot.started) / sharers
                fair = min(fair, slot.started + share)
            # A search that has had more than its share still gets a floor's notice.
            slot.due = max(fair, min(slot.due, now + slot.floor))
