"""k8s/ and its overlays, applied as the manual says to a real API server with real controllers."""

import json
import shutil
from itertools import product

import pytest

from tests.deploy.cluster import control_plane
from tests.deploy.containers import SETTINGS
from tests.deploy.routing import backend_for, may_connect
from tests.deploy.sources import K8S, manual_blocks, ports_of
from tools.processes import wait_until

pytestmark = pytest.mark.full

OVERLAYS = sorted(folder.name for folder in (K8S / "overlays").iterdir())
CHOICES = [[], *([overlay] for overlay in OVERLAYS), OVERLAYS]
OUTSIDE = None


class Installation:
    """A copy of k8s/ with some overlays uncommented, in a namespace of its own."""

    def __init__(self, cluster, folder, overlays, namespace):
        self.cluster, self.overlays, self.namespace = cluster, overlays, namespace
        self.folder = shutil.copytree(K8S, folder / "k8s")
        self.edit("kustomization.yaml", "namespace: kmcore", f"namespace: {namespace}")
        for overlay in overlays:
            self.edit("kustomization.yaml", f"# - overlays/{overlay}", f"- overlays/{overlay}")

    def edit(self, name, old, new):
        text = (self.folder / name).read_text()
        assert old in text
        (self.folder / name).write_text(text.replace(old, new))

    def apply(self):
        return self.cluster.kubectl("apply", "-k", self.folder)

    def make_secret(self):
        heading = "An outside Redis" if "external-redis" in self.overlays else "Kubernetes"
        lines = "".join(manual_blocks("sh", heading)).splitlines()
        [command] = [line for line in lines if "create secret" in line]
        self.cluster.run("bash", "-euc", command.replace("-n kmcore", f"-n {self.namespace}"))

    def get(self, kind, selector=None):
        labels = ",".join(f"{name}={value}" for name, value in (selector or {}).items())
        listed = self.cluster.kubectl("-n", self.namespace, "get", kind, "-l", labels, "-ojson")
        return {item["metadata"]["name"]: item for item in json.loads(listed)["items"]}

    def workloads_of(self, selector):
        return sorted(map(workload_of, self.get("pods", selector).values()))

    @property
    def pools(self):
        return ["kmcore", "kmcore-ai"] if "ai-pool" in self.overlays else ["kmcore"]

    @property
    def expected_pods(self):
        redis = [] if "external-redis" in self.overlays else ["redis"]
        locust = ["locust-master", *["locust-worker"] * 2] if "locust" in self.overlays else []
        return sorted(self.pools * 2 + redis + locust)


def workload_of(pod):
    [owner] = pod["metadata"]["ownerReferences"]
    return owner["name"].rpartition("-")[0] if owner["kind"] == "ReplicaSet" else owner["name"]


@pytest.fixture(scope="module")
def cluster(tools, tmp_path_factory):
    with control_plane(tools, tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture(scope="module", params=CHOICES, ids=lambda choice: "+".join(choice) or "base")
def site(cluster, request, tmp_path_factory):
    """An installation whose pods have all been admitted, the autoscalers' second ones too."""
    namespace = "-".join(["kmcore", *request.param])
    site = Installation(cluster, tmp_path_factory.mktemp("site"), request.param, namespace)
    site.apply()
    site.make_secret()
    wait_until(lambda: site.workloads_of({}) == site.expected_pods, "the pods", 60)
    return site


def test_each_selector_takes_its_own_pods_and_no_others(site):
    for name, service in site.get("services").items():
        selector = service["spec"]["selector"]
        expected = {"locust": ["locust-master"], "redis": ["redis"]}.get(name, [name, name])
        assert site.workloads_of(selector) == expected
        for pod in site.get("pods", selector).values():
            targets = {port["targetPort"] for port in service["spec"]["ports"]}
            assert targets <= set(ports_of(*pod["spec"]["containers"]))
    deployments, budgets, autoscalers = map(site.get, ["deployments", "pdb", "hpa"])
    for pool in site.pools:
        assert autoscalers[pool]["spec"]["scaleTargetRef"]["name"] == pool
        for chooser in deployments[pool], budgets[pool]:
            assert site.workloads_of(chooser["spec"]["selector"]["matchLabels"]) == [pool, pool]


def test_all_that_the_pods_refer_to_exists(site):
    secrets, config_maps = site.get("secrets"), site.get("configmaps")
    for pod in site.get("pods").values():
        [container] = pod["spec"]["containers"]
        assert ":" in container["image"], "it has no tag, so `images` missed it"
        for variable in container.get("env", []):
            if source := variable.get("valueFrom"):
                reference = source["secretKeyRef"]
                assert reference["key"] in secrets[reference["name"]]["data"]
        for volume in pod["spec"].get("volumes", []):
            assert "configMap" not in volume or volume["configMap"]["name"] in config_maps
        if workload_of(pod) in site.pools:
            [source] = container["envFrom"]
            settings = config_maps[source["configMapRef"]["name"]]["data"]
            assert set(settings) <= SETTINGS
            assert settings.get("KM_RATE_LIMIT") == ("0" if "locust" in site.overlays else None)


def test_the_ingress_sends_only_searches_to_the_ai_pool(site):
    ingress, services = site.get("ingresses")["kmcore"], site.get("services")
    assert backend_for(ingress, "/v1/ai/move") == site.pools[-1]
    assert {backend_for(ingress, path) for path in ("/", "/v1/rooms", "/ws")} == {"kmcore"}
    for rule in ingress["spec"]["rules"][0]["http"]["paths"]:
        backend = rule["backend"]["service"]
        ports = services[backend["name"]]["spec"]["ports"]
        assert backend["port"]["name"] in [port["name"] for port in ports]


def test_the_network_policies_allow_what_is_needed_and_no_more(site):
    policies = list(site.get("networkpolicies").values())
    pods = {workload_of(pod): pod for pod in site.get("pods").values()}
    labels = {name: pod["metadata"]["labels"] for name, pod in pods.items()} | {OUTSIDE: None}
    listeners = [(OUTSIDE, 443), (OUTSIDE, 6379)] + [
        (name, port)
        for name, pod in pods.items()
        for port in ports_of(*pod["spec"]["containers"]).values()
    ]
    allowed = {
        (source, (target, port))
        for source, (target, port) in product(labels, listeners)
        if (source or target) and may_connect(policies, labels[source], labels[target], port)
    }

    locusts = [name for name in pods if name.startswith("locust")]
    store = OUTSIDE if "external-redis" in site.overlays else "redis"
    assert allowed == {
        *product([OUTSIDE, *locusts], [(pool, 8000) for pool in site.pools]),
        *product(site.pools, [(store, 6379)]),
        *product(locusts, [("locust-master", 5557), (OUTSIDE, 443), (OUTSIDE, 6379)]),
    }
    for name, protocol in product(pods, ["UDP", "TCP"]):
        assert may_connect(policies, labels[name], OUTSIDE, 53, protocol)


def test_applying_again_leaves_the_replicas_to_the_autoscaler(site):
    def generations():
        return {name: it["metadata"]["generation"] for name, it in site.get("deployments").items()}

    before = generations()
    site.apply()
    assert generations() == before


def test_the_manuals_host_and_certificate(cluster, tmp_path):
    site = Installation(cluster, tmp_path, ["ai-pool"], "with-host")
    [patch] = manual_blocks("yaml", "The Ingress")
    with (site.folder / "kustomization.yaml").open("a") as kustomization:
        kustomization.write(patch)
    site.apply()
    ingress = site.get("ingresses")["kmcore"]
    assert [ingress["spec"]["rules"][0]["host"]] == ingress["spec"]["tls"][0]["hosts"]
    assert backend_for(ingress, "/v1/ai/move") == "kmcore-ai"


def test_a_pod_that_is_not_restricted_fails_the_apply_and_never_exists(cluster, tmp_path):
    site = Installation(cluster, tmp_path, [], "not-restricted")
    site.edit("base/pool/deployment.yaml", "runAsNonRoot: true", "runAsNonRoot: false")
    with pytest.raises(AssertionError, match='would violate PodSecurity "restricted'):
        site.apply()
    wait_until(lambda: "violates PodSecurity" in str(site.get("replicasets")), "the refusal", 60)
    assert "kmcore" not in site.workloads_of({})


def test_a_misspelt_field_fails_the_apply(cluster, tmp_path):
    site = Installation(cluster, tmp_path, [], "misspelt")
    site.edit("base/pool/deployment.yaml", "readinessProbe", "readynessProbe")
    with pytest.raises(AssertionError, match=r"unknown field .*readynessProbe"):
        site.apply()
