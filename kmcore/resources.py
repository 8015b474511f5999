"""The cores and the memory that this process may really use."""

import math
import os
import re
import resource
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path


def usable_cores(root: Path = Path("/")) -> int:
    """The cores that the process may run on, or its container's CPU quota if that is less."""
    if hasattr(os, "sched_getaffinity"):
        cores = len(os.sched_getaffinity(0))
    else:
        cores = os.cpu_count() or 1
    quotas = [quota for group in _control_groups(root, "cpu") if (quota := _quota(group))]
    # Rounded down: threads past the quota get the whole process throttled, event loop and all.
    return max(1, math.floor(min([cores, *quotas])))


def usable_memory(root: Path = Path("/")) -> int:
    """In bytes: what the machine has available, or a limit on the process if that is less."""
    limits = [_available_memory(root), resource.getrlimit(resource.RLIMIT_AS)[0]]
    for group in _control_groups(root, "memory"):
        for name in ("memory.max", "memory.limit_in_bytes"):
            with suppress(OSError, ValueError):  # no such file, or "max"
                limits.append(int((group / name).read_text()))
    return min(limit for limit in limits if limit >= 0)


def _available_memory(root: Path) -> int:
    with suppress(OSError):
        if found := re.search(r"MemAvailable: *(\d+) kB", (root / "proc/meminfo").read_text()):
            return int(found[1]) * 1024
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


def _control_groups(root: Path, controller: str) -> Iterator[Path]:
    """The folder of each group that limits this process: its own, and those above it."""
    try:
        memberships = (root / "proc/self/cgroup").read_text().splitlines()
    except OSError:
        return
    for membership in memberships:
        _, controllers, path = membership.split(":", 2)
        if not controllers or controller in controllers.split(","):
            mount = root / "sys/fs/cgroup" / (controller if controllers else "")
            group = Path(path.lstrip("/"))
            yield from (mount / each for each in (group, *group.parents))


def _quota(group: Path) -> float | None:
    """A group's limit in cores, from the files of cgroup version 2 or 1."""
    for names in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):
        try:
            quota, period = (int(n) for name in names for n in (group / name).read_text().split())
        except (OSError, ValueError):  # no such file, or "max"
            continue
        return quota / period if quota > 0 else None
    return None
