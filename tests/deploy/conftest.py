import os
import subprocess

import pytest

from tests.deploy.containers import Node
from tests.deploy.sources import ROOT

NO_INSTALLER = 69


@pytest.fixture
def node(tmp_path):
    return Node(tmp_path)


@pytest.fixture(scope="session")
def tools():
    """The folder of kubectl and the like. Only outside CI may they be out of reach."""
    ended = subprocess.run(ROOT / "scripts/install-cluster-tools", capture_output=True, text=True)
    if ended.returncode == NO_INSTALLER and not os.environ.get("CI"):
        pytest.skip(ended.stderr.strip())
    assert ended.returncode == 0, ended.stderr
    return ROOT / ".tools" / "bin"
