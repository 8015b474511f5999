"""k8s/ and its overlays, applied as the manual says to a real API server with real controllers."""

import base64
import json
import math
import shutil
from itertools import product

import pytest

from kmserver.middleware.api_keys import ApiKeys
from tests.deploy.cluster import control_plane
from tests.deploy.containers import SETTINGS, variables_of
from tests.deploy.routing import backend_for, may_connect
from tests.deploy.sources import K8S, container_of, manual_blocks, pod_of, ports_of
from tests.deploy.test_server_pod import SECONDS_FOR_RUNNING_CALLS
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

    def make_secret(self, heading):
        lines = "".join(manual_blocks("sh", heading)).splitlines()
        [command] = [line for line in lines if "create secret" in line]
        self.cluster.run("bash", "-euc", command.replace("-n kmcore", f"-n {self.namespace}"))

    def get(self, kind, selector=None):
        labels = ",".join(f"{name}={value}" for name, value in (selector or {}).items())
        listed = self.cluster.kubectl("-n", self.namespace, "get", kind, "-l", labels, "-ojson")
        return {item["metadata"]["name"]: item for item in json.loads(listed)["items"]}

    def settings_of(self, container):
        return self.get("configmaps")[container["envFrom"][0]["configMapRef"]["name"]]["data"]

    def workloads_of(self, selector):
        return sorted(map(workload_of, self.get("pods", selector).values()))

    @property
    def pools(self):
        return ["kmcore", "kmcore-ai"] if "ai-pool" in self.overlays else ["kmcore"]

    @property
    def expected_pods(self):
        redis = [] if "external-redis" in self.overlays else ["redis"]
        locust = ["locust-master", *["locust-worker"] * 2] if "locust" in self.overlays else []
        builder = ["tablebase"] if "tablebase" in self.overlays else []
        return sorted(self.pools * 2 + redis + locust + builder)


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
    namespace = "-".join(["kmcore", *(["all"] if request.param == OVERLAYS else request.param)])
    site = Installation(cluster, tmp_path_factory.mktemp("site"), request.param, namespace)
    site.apply()
    site.make_secret("An outside Redis" if "external-redis" in site.overlays else "Kubernetes")
    if "locust" in site.overlays:
        site.make_secret("Locust")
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
            settings = site.settings_of(container)
            assert set(settings) <= SETTINGS
            assert "KM_RATE_LIMIT" not in settings


def test_the_servers_have_locusts_key_and_those_of_the_optional_secret(site):
    def secrets():
        return {
            name: {key: base64.b64decode(value).decode() for key, value in secret["data"].items()}
            for name, secret in site.get("secrets").items()
        }

    def keys_of(pool):
        container = container_of(site.get("deployments")[pool])
        variables = variables_of(container, secrets(), site.settings_of(container))
        return ApiKeys(variables.get("KM_API_KEYS", ""))

    assert [bool(keys_of(pool)) for pool in site.pools] == [
        "locust" in site.overlays for _ in site.pools
    ]
    site.make_secret("API keys")
    expected = {secrets()["api-keys"]["KM_API_KEYS"].split(":")[1]: ("mysite", 10)}
    if "locust" in site.overlays:
        master = container_of(site.get("deployments")["locust-master"])
        expected[variables_of(master, secrets())["KM_API_KEY"]] = ("locust", 0)
    for keys in map(keys_of, site.pools):
        assert {secret: keys.find(secret) for secret in expected} == expected


def test_every_pool_waits_for_the_tablebase_and_mounts_it(site):
    for pool in site.pools:
        deployment = site.get("deployments")[pool]
        pod, server = pod_of(deployment), container_of(deployment)
        names = [variable["name"] for variable in server["env"]]
        assert ("KM_TABLEBASE" in names) == ("tablebase" in site.overlays)
        if "tablebase" in site.overlays:
            [wait], [volume], [mount] = (
                pod["initContainers"],
                pod["volumes"],
                server["volumeMounts"],
            )
            assert (wait["image"], wait["volumeMounts"]) == (server["image"], [mount])
            assert {"name": "KM_TABLEBASE", "value": mount["mountPath"]} in server["env"]
            assert volume["persistentVolumeClaim"]["claimName"] in site.get("pvc")


def cores(quantity):
    return int(quantity[:-1]) / 1000 if quantity.endswith("m") else float(quantity)


def test_the_autoscalers_add_pods_before_they_are_full_and_not_long_before(site):
    """By the autoscaler's formula: the pods' total use over the target, give or take a tenth."""
    for pool in site.pools:
        [metric] = site.get("hpa")[pool]["spec"]["metrics"]
        target = cores(metric["resource"]["target"]["averageValue"])
        limit = container_of(site.get("deployments")[pool])["resources"]["limits"]["cpu"]
        threads, takes_searches = math.floor(cores(limit)), pool == site.pools[-1]
        usable = threads if takes_searches else 1  # an event loop has one core
        assert 0.7 * usable <= target < usable / 1.1


def test_the_overlays_of_other_products_reach_every_pool(site):
    ingress = site.get("ingresses")["kmcore"]
    assert ("host" in ingress["spec"]["rules"][0]) == ("nginx" in site.overlays)
    if "monitoring" in site.overlays:
        monitor = site.get("podmonitors")["kmcore"]["spec"]
        pods = site.get("pods", monitor["selector"]["matchLabels"]).values()
        assert sorted(map(workload_of, pods)) == sorted(site.pools * 2)
        for pod, endpoint in product(pods, monitor["podMetricsEndpoints"]):
            assert pod["metadata"]["labels"][monitor["jobLabel"]] == "kmcore"
            assert endpoint["port"] in ports_of(*pod["spec"]["containers"])
        [dashboards] = site.get("configmaps", {"grafana_dashboard": 1}).values()
        assert json.loads(dashboards["data"]["kmcore.json"])["panels"]
    for pool in site.pools if "gke" in site.overlays else []:
        annotations = site.get("services")[pool]["metadata"]["annotations"]
        assert json.loads(annotations["cloud.google.com/neg"]) == {"ingress": True}
        name = json.loads(annotations["cloud.google.com/backend-config"])["default"]
        check = site.get("backendconfigs")[name]["spec"]["healthCheck"]
        container = container_of(deployment := site.get("deployments")[pool])
        probe = container["readinessProbe"]["httpGet"]
        assert check["requestPath"] == probe["path"]
        assert check["port"] == ports_of(container)[probe["port"]]
        grace = pod_of(deployment)["terminationGracePeriodSeconds"]
        drain = float(site.settings_of(container)["KM_DRAIN_SECONDS"])
        assert drain < grace - SECONDS_FOR_RUNNING_CALLS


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
