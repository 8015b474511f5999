import os

import pytest

from kmcore.resources import usable_cores, usable_memory

V1 = "3:cpu,cpuacct:/pod\n2:memory:/pod\n"


@pytest.mark.parametrize(
    ("membership", "files", "cores"),
    [
        (None, {}, 8),
        ("0::/", {"cpu.max": "max 100000"}, 8),
        ("0::/", {"cpu.max": "200000 100000"}, 2),
        ("0::/", {"cpu.max": "250000 100000"}, 2),
        ("0::/", {"cpu.max": "50000 100000"}, 1),
        ("0::/", {"cpu.max": "6400000 100000"}, 8),
        ("0::/a/b", {"a/b/cpu.max": "max 100000", "a/cpu.max": "300000 100000"}, 3),
        (V1, {"cpu/cpu.cfs_quota_us": "400000", "cpu/cpu.cfs_period_us": "100000"}, 4),
        (V1, {"cpu/pod/cpu.cfs_quota_us": "-1", "cpu/pod/cpu.cfs_period_us": "100000"}, 8),
    ],
)
def test_the_quota_limits_the_cores(tmp_path, monkeypatch, membership, files, cores):
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: range(8), raising=False)
    lay_out(tmp_path, membership, files)
    assert usable_cores(tmp_path) == cores


@pytest.mark.parametrize(
    ("membership", "files", "memory"),
    [
        (None, {}, 1024_000),
        ("0::/", {"memory.max": "max"}, 1024_000),
        ("0::/a/b", {"a/b/memory.max": "max", "a/memory.max": "5000\n"}, 5000),
        (V1, {"memory/pod/memory.limit_in_bytes": "7000"}, 7000),
    ],
)
def test_the_least_limit_is_the_usable_memory(tmp_path, membership, files, memory):
    lay_out(tmp_path, membership, files)
    assert usable_memory(tmp_path) == memory


def lay_out(root, membership, files):
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    files["proc/meminfo"] = "MemTotal: 9000 kB\nMemAvailable:   1000 kB\n"
    if membership:
        files["proc/self/cgroup"] = membership
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
