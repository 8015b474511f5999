"""A real Kubernetes control plane on loopback. It has no nodes, so its pods stay pending."""

import json
import os
import secrets
import subprocess
from contextlib import contextmanager

from tools.processes import HOST, Process, free_port, wait_until

CONTROLLERS = (
    "deployment,disruption,horizontalpodautoscaling,job,replicaset,serviceaccount,statefulset"
)
CUSTOM_RESOURCES = {
    "BackendConfig": "cloud.google.com",
    "PodMonitor": "monitoring.coreos.com",
    "PrometheusRule": "monitoring.coreos.com",
}


class Cluster:
    def __init__(self, tools, folder):
        self._environment = {
            "PATH": f"{tools}{os.pathsep}{os.environ['PATH']}",
            "HOME": str(folder),
            "KUBECONFIG": str(folder / "kubeconfig"),
        }

    def attempt(self, *command, **options):
        return subprocess.run(
            command, env=self._environment, capture_output=True, text=True, **options
        )

    def run(self, *command):
        ended = self.attempt(*command)
        assert ended.returncode == 0, ended.stderr
        return ended.stdout

    def kubectl(self, *arguments):
        return self.run("kubectl", "--warnings-as-errors", *arguments)

    def is_ready(self):
        return self.attempt("kubectl", "get", "--raw=/readyz").returncode == 0


@contextmanager
def control_plane(tools, folder):
    def program(name, port, **options):
        flags = [f"--{flag.replace('_', '-')}={value}" for flag, value in options.items()]
        return Process([str(tools / name), *flags], port, folder, {})

    etcd_port, peer_port, api_port, manager_port = (free_port() for _ in range(4))
    etcd_url = f"http://{HOST}:{etcd_port}"
    cluster = Cluster(tools, folder)
    _write_credentials(cluster, folder, api_port)
    etcd = program(
        "etcd",
        etcd_port,
        data_dir="etcd",
        listen_client_urls=etcd_url,
        advertise_client_urls=etcd_url,
        listen_peer_urls=f"http://{HOST}:{peer_port}",
    )
    https = {"bind_address": HOST, "tls_cert_file": "cert.pem", "tls_private_key_file": "key.pem"}
    api_server = program(
        "kube-apiserver",
        api_port,
        **https,
        secure_port=api_port,
        advertise_address=HOST,
        endpoint_reconciler_type="none",  # it would refuse a loopback address
        etcd_servers=etcd_url,
        token_auth_file="tokens.csv",
        authorization_mode="RBAC",
        service_account_issuer=f"https://{HOST}",
        service_account_key_file="key.pem",
        service_account_signing_key_file="key.pem",
        service_cluster_ip_range="10.96.0.0/24",
    )
    manager = program(
        "kube-controller-manager",
        manager_port,
        **https,
        secure_port=manager_port,
        kubeconfig="kubeconfig",
        leader_elect="false",
        controllers=CONTROLLERS,
        horizontal_pod_autoscaler_sync_period="1s",
    )
    with etcd, api_server:
        wait_until(cluster.is_ready, "the API server", 120)
        _define_custom_resources(cluster, folder)
        with manager:
            yield cluster


def _define_custom_resources(cluster, folder):
    """In place of those that other products install. These take any fields."""
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    for kind, group in CUSTOM_RESOURCES.items():
        plural, file = f"{kind.lower()}s", folder / f"{kind}.json"
        definition = {
            "apiVersion": "apiextensions.k8s.io/v1",
            "kind": "CustomResourceDefinition",
            "metadata": {"name": f"{plural}.{group}"},
            "spec": {
                "group": group,
                "scope": "Namespaced",
                "names": {"kind": kind, "plural": plural},
                "versions": [{"name": "v1", "served": True, "storage": True, "schema": schema}],
            },
        }
        file.write_text(json.dumps(definition))
        cluster.kubectl("apply", "-f", file)
        cluster.kubectl("wait", "--for=condition=Established", "-f", file)


def _write_credentials(cluster, folder, api_port):
    key, certificate, token = folder / "key.pem", folder / "cert.pem", secrets.token_hex()
    request = f"req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:{HOST}"
    cluster.run("openssl", *request.split(), "-keyout", key, "-out", certificate)
    (folder / "tokens.csv").write_text(f"{token},test,test,system:masters\n")
    server = {"server": f"https://{HOST}:{api_port}", "certificate-authority": str(certificate)}
    config = {
        "apiVersion": "v1",
        "kind": "Config",
        "clusters": [{"name": "test", "cluster": server}],
        "users": [{"name": "test", "user": {"token": token}}],
        "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
        "current-context": "test",
    }
    (folder / "kubeconfig").write_text(json.dumps(config))
