import os
import shutil
import signal
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

from kmcore import Tablebase
from kmcore.budget import Budget

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# A run that was started in the background ignores SIGINT, and so would every program it tests.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="also run the slow checks")


def pytest_collection_modifyitems(config: pytest.Config, items):
    if not config.getoption("--full"):
        slow = [item for item in items if item.get_closest_marker("full")]
        config.hook.pytest_deselected(items=slow)
        items[:] = [item for item in items if item not in slow]


def pytest_runtest_setup(item):
    """Searches that are given no seed share one generator. Seeded, it lets no test pass by luck."""
    Budget(0).rng.seed(item.nodeid)


@pytest.fixture(scope="session")
def tables(tmp_path_factory):
    """The folder of a tablebase for four pieces a side. Parallel workers share one build."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "tablebase"
    command = [sys.executable, "-m", "kmcore.morris.tablebase", folder, "--pieces=4"]
    subprocess.run(command, check=True, capture_output=True)
    return folder


@pytest.fixture(scope="session")
def tablebase(tables):
    return Tablebase(tables)


@pytest.fixture
def spare_tables(tables, tmp_path):
    """A copy, to damage."""
    return shutil.copytree(tables, tmp_path / "tables")
