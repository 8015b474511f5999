"""scripts/install-programs, on a PATH whose system commands only say how they were called."""

import shutil
import subprocess
from pathlib import Path

SCRIPT = Path(__file__).parent.parent / "scripts" / "install-programs"


def install(folder, user_id, *present, wanted=("curl", "redis-server")):
    commands = {name: f'echo "ran {name} $*" >&2' for name in present} | {"id": f"echo {user_id}"}
    for name, body in commands.items():
        (folder / name).write_text(f"#!/bin/sh\n{body}\n")
        (folder / name).chmod(0o755)
    (folder / "env").symlink_to(shutil.which("env"))
    command = [shutil.which("bash"), SCRIPT, *wanted]
    ended = subprocess.run(command, env={"PATH": str(folder)}, capture_output=True, text=True)
    return ended.returncode, ended.stderr.splitlines()


def test_nothing_happens_when_nothing_is_missing(tmp_path):
    assert install(tmp_path, 0, "apt-get", "curl", "redis-server") == (0, [])


def test_root_installs_what_is_missing_and_says_so_first(tmp_path):
    status, lines = install(tmp_path, 0, "apt-get", "curl")
    assert status == 0
    assert "need redis-server, which will now be installed" in lines[0]
    assert lines[-1] == "ran apt-get install -qq --yes --no-install-recommends redis-server"


def test_promtool_comes_with_prometheus(tmp_path):
    assert install(tmp_path, 0, "apt-get", wanted=["promtool"])[1][-1].endswith(" prometheus")


def test_the_other_browsers_come_in_debians_packages(tmp_path):
    _, lines = install(tmp_path, 0, "apt-get", wanted=["firefox-esr", "WebKitWebDriver", "Xvfb"])
    assert lines[-1].endswith("-recommends firefox-esr webkit2gtk-driver xvfb")


def test_another_user_goes_through_sudo(tmp_path):
    status, lines = install(tmp_path, 1000, "dnf", "sudo")
    assert (status, lines[-1]) == (0, "ran sudo dnf install --quiet --assumeyes curl redis")


def test_without_sudo_the_user_is_told_what_to_install(tmp_path):
    status, lines = install(tmp_path, 1000, "apt-get")
    assert status == 1
    assert lines[-1].endswith("then run this again: curl redis-server")
