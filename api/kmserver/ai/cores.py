"""How many cores this process may really use."""

import math
import os
from collections.abc import Iterator
from pathlib import Path


def usable_cores(root: Path = Path("/")) -> int:
    """The cores that the process may run on, or its container's CPU quota if that is less."""
    if hasattr(os, "sched_getaffinity"):
        cores = len(os.sched_getaffinity(0))
    else:
        cores = os.cpu_count() or 1
    quotas = [quota for group in _control_groups(root) if (quota := _quota(group))]
    # Rounded down: threads past the quota get the whole process throttled, event loop and all.
    return max(1, math.floor(min([cores, *quotas])))


def _control_groups(root: Path) -> Iterator[Path]:
    """The folder of each group that limits this process: its own, and those above it."""
    try:
        memberships = (root / "proc/self/cgroup").read_text().splitlines()
    except OSError:
        return
    for membership in memberships:
        _, controllers, path = membership.split(":", 2)
        if not controllers or "cpu" in controllers.split(","):
            mount = root / "sys/fs/cgroup" / ("cpu" if controllers else "")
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
