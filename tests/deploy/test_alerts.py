"""The alerts and the dashboard's queries, as the real promtool reads them."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from tests.deploy.monitoring import ALERTS, QUERIES, RULE_FILE
from tests.deploy.sources import ROOT

RULE_TESTS = Path(__file__).with_name("alerts.yaml")


@pytest.fixture
def promtool(tmp_path):
    subprocess.run([ROOT / "scripts/install-programs", "promtool"], check=True)

    def run(rule_file, *arguments):
        (tmp_path / "rules.yaml").write_text(yaml.safe_dump(rule_file))
        command = ["promtool", *arguments]
        ended = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert ended.returncode == 0, ended.stdout + ended.stderr
        return ended.stdout

    return run


@pytest.mark.full
def test_the_alerts_are_valid_and_pass_their_rule_tests(promtool, tmp_path):
    assert f"{len(ALERTS)} rules found" in promtool(RULE_FILE, "check", "rules", "rules.yaml")
    assert "SUCCESS" in promtool(RULE_FILE, "test", "rules", shutil.copy(RULE_TESTS, tmp_path))


@pytest.mark.full
def test_the_dashboards_queries_are_valid(promtool):
    queries = [query.replace("$__rate_interval", "5m") for query in QUERIES]
    rules = [{"record": f"query_{index}", "expr": query} for index, query in enumerate(queries)]
    rule_file = {"groups": [{"name": "dashboard", "rules": rules}]}
    assert f"{len(rules)} rules found" in promtool(rule_file, "check", "rules", "rules.yaml")


def test_every_alert_has_a_rule_test_that_fires_it():
    tests = yaml.safe_load(RULE_TESTS.read_text())["tests"]
    cases = [case for test in tests for case in test["alert_rule_test"]]
    assert {case["alertname"] for case in cases if case.get("exp_alerts")} == set(ALERTS)


def test_the_manual_lists_every_alert_with_its_severity_and_delay():
    page = (ROOT / "docs/deployment.md").read_text()
    rows = re.findall(r"^\| `(\w+)` \| (critical|warning) \|.*\| (\d+) (m|h)", page, re.MULTILINE)
    listed = {f"Kmcore{name}": (severity, count + unit) for name, severity, count, unit in rows}
    assert listed == {name: (it["labels"]["severity"], it["for"]) for name, it in ALERTS.items()}
