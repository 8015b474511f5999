"""The alert rules and the dashboard's queries."""

import json

from tests.deploy.sources import K8S, manifest

RULE_FILE = manifest("overlays/monitoring/alerts.yaml")["spec"]
ALERTS = {rule["alert"]: rule for group in RULE_FILE["groups"] for rule in group["rules"]}
PANELS = json.loads((K8S / "overlays/monitoring/dashboard.json").read_text())["panels"]
QUERIES = [target["expr"] for panel in PANELS for target in panel.get("targets", [])]
