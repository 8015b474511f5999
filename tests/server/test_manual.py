"""The manual's shell sessions run, and print what they show."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from kmserver.operations import OPERATIONS
from kmserver.settings import Settings

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["../README.md", "api.md", "rooms.md", "bots.md"])
def test_the_shell_sessions(server, page, tmp_path):
    blocks = re.findall(r"```console\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)
    lines = "".join(blocks).splitlines()
    script = "\n".join(line[2:] for line in lines if line[:2] in ("$ ", "> "))
    script = script.replace("http://127.0.0.1:8000", server.url)
    shown = [line for line in lines if line[:2] not in ("$ ", "> ")]
    ended = subprocess.run(
        ["bash", "-euc", script],
        env=os.environ
        | {"KM": server.url, "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"},
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (ended.returncode, ended.stderr) == (0, "")
    assert shown
    assert ended.stdout.splitlines() == shown


def test_every_operation_and_setting_is_in_the_manual():
    manual = "".join(page.read_text() for page in DOCS.glob("*.md"))
    names = [*OPERATIONS, *(f"KM_{name.upper()}" for name in Settings.__struct_fields__)]
    assert [name for name in names if f"`{name}`" not in manual] == []
