"""Where an Ingress sends a path, and what network policies let through, as Kubernetes has it."""


def backend_for(ingress, path):
    """The Service of the longest rule that matches, or None."""
    assert "defaultBackend" not in ingress["spec"]
    [host] = ingress["spec"]["rules"]
    rules = [rule for rule in host["http"]["paths"] if _matches(rule, path)]
    longest = max(rules, key=lambda rule: len(rule["path"]), default=None)
    return longest and longest["backend"]["service"]["name"]


def _matches(rule, path):
    if rule["pathType"] == "Prefix":
        return f"{path}/".startswith(f"{rule['path'].rstrip('/')}/")
    return path == rule["path"]


def may_connect(policies, source, target, port, protocol="TCP"):
    """`source` and `target` are a pod's labels, or None for anything outside the namespace."""
    return _passes(policies, "Egress", source, target, port, protocol) and _passes(
        policies, "Ingress", target, source, port, protocol
    )


def _passes(policies, direction, pod, peer, port, protocol):
    specs = [policy["spec"] for policy in policies]
    specs = [
        spec
        for spec in specs
        if direction in spec["policyTypes"] and _selects(spec["podSelector"], pod)
    ]
    rules = [rule for spec in specs for rule in spec.get(direction.lower(), [])]
    return not specs or any(_admits(rule, peer, port, protocol) for rule in rules)


def _admits(rule, peer, port, protocol):
    peers, ports = rule.get("from") or rule.get("to"), rule.get("ports")
    return (not peers or any(_selects(each["podSelector"], peer) for each in peers)) and (
        not ports or {"port": port, "protocol": protocol} in ports
    )


def _selects(selector, labels):
    assert set(selector) <= {"matchLabels"}
    return labels is not None and selector.get("matchLabels", {}).items() <= labels.items()
