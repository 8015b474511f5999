"""Runs containers' own commands and variables as local processes.

Only addresses and paths are changed, and only those that are declared. So a port, a Service or a
mount that is not what the program uses leaves it unreachable, as it would in a cluster.
"""

import os
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import httpx

from kmserver.settings import Settings
from tests.deploy.sources import K8S, container_of, image, manifest, pod_settings, ports_of
from tools.processes import HOST, Process, free_port

PASSWORD = "0123456789abcdef"
LOCUST_KEY = "the-secret-of-the-key-for-locust"
SECRETS = {"redis": {"password": PASSWORD}, "locust": {"api-key": LOCUST_KEY}}
SETTINGS = {f"KM_{name.upper()}" for name in Settings.__struct_fields__}


class Node:
    """Gives containers free ports on loopback, and folders for their mounts."""

    def __init__(self, folder):
        self.folder = folder
        self._stand_ins = {"0.0.0.0": HOST}
        self._programs = folder / "programs"
        self._programs.mkdir()

    def port(self, declared):
        return int(self._stand_ins.setdefault(str(declared), str(free_port())))

    def mount(self, path):
        local = self.folder / "mounts" / path.lstrip("/")
        local.mkdir(parents=True, exist_ok=True)
        self._stand_ins[path] = str(local)
        return local

    def resolve_flag(self, flag, name):
        """For a host that is given apart from its port."""
        self._stand_ins[f"{flag}={name}"] = f"{flag}={HOST}"

    def resolve(self, name, port, target):
        self._stand_ins[f"{name}:{port}"] = f"{HOST}:{self.port(target)}"

    def add_service(self, service, container):
        for port in service["spec"]["ports"]:
            target = ports_of(container)[port["targetPort"]]
            self.resolve(service["metadata"]["name"], port["port"], target)

    def localize(self, text):
        if text == "::":
            return HOST
        text = text.replace("-host=*", f"-host={HOST}")
        known = "|".join(map(re.escape, sorted(self._stand_ins, key=len, reverse=True)))
        return re.sub(rf"(?<![\w.])({known})\b", lambda found: self._stand_ins[found[0]], text)

    def environment(self, variables):
        assert {name for name in variables if name.startswith("KM_")} <= {*SETTINGS, "KM_API_KEY"}
        path = [str(self._programs), str(Path(sys.executable).parent), os.environ["PATH"]]
        local = {name: self.localize(value) for name, value in variables.items()}
        return local | {"PATH": os.pathsep.join(path), "HOME": str(self.mount("/home"))}

    def redirect_redis_cli(self):
        """It has no variable for its port."""
        wrapper = self._programs / "redis-cli"
        real = shutil.which("redis-cli")
        wrapper.write_text(f'#!/bin/sh\nexec "{real}" -p {self.port(6379)} "$@"\n')
        wrapper.chmod(0o755)


class Container(Process):
    def __init__(self, node, command, variables, port, folder=None, spec=None):
        self.node, self.spec = node, spec
        local_port = node.port(port)
        self.url = f"http://{HOST}:{local_port}"
        self.environment = node.environment(variables)
        command = [node.localize(word) for word in command]
        super().__init__(command, local_port, folder or node.folder, self.environment)

    @property
    def pid(self):
        return self._child.pid

    def execute(self, *command):
        return subprocess.run(
            command, cwd=self.folder, env=self.environment, capture_output=True, text=True
        )

    def passes(self, kind):
        probe = self.spec[f"{kind}Probe"]
        if "exec" in probe:
            return self.execute(*probe["exec"]["command"]).returncode == 0
        if "tcpSocket" in probe:
            port = self.node.port(ports_of(self.spec)[probe["tcpSocket"]["port"]])
            with socket.socket() as connection:
                return connection.connect_ex((HOST, port)) == 0
        port = self.node.port(ports_of(self.spec)[probe["httpGet"]["port"]])
        return httpx.get(f"http://{HOST}:{port}{probe['httpGet']['path']}").status_code < 400


def variables_of(container, secrets=SECRETS, settings=None):
    """As the kubelet makes them: a value may name, as $(NAME), a variable that comes before it."""
    variables = {}
    for source in container.get("envFrom", []):
        if reference := source.get("secretRef"):
            assert reference["name"] in secrets or reference["optional"]
            variables |= secrets.get(reference["name"], {})
        else:
            variables |= settings or pod_settings()
    for variable in container.get("env", []):
        if "valueFrom" in variable:
            reference = variable["valueFrom"]["secretKeyRef"]
            value = secrets[reference["name"]][reference["key"]]
        else:
            value = re.sub(r"\$\((\w+)\)", lambda name: variables[name[1]], variable["value"])
        variables[variable["name"]] = value
    return variables


def redis_pod(node, *options):
    spec = container_of(manifest("base/redis/statefulset.yaml"))
    node.add_service(manifest("base/redis/service.yaml"), spec)
    node.redirect_redis_cli()
    mounts = {mount["name"]: node.mount(mount["mountPath"]) for mount in spec["volumeMounts"]}
    lines = [node.localize((K8S / "base/redis/redis.conf").read_text()), f"bind {HOST}", *options]
    (mounts["config"] / "redis.conf").write_text("\n".join(lines) + "\n")
    assert node.localize(spec["workingDir"]) == str(mounts["data"])
    port = ports_of(spec)["redis"]
    return Container(node, spec["command"], variables_of(spec), port, mounts["data"], spec)


def server_pod(node, secrets=SECRETS, **settings):
    spec = container_of(manifest("base/pool/deployment.yaml"))
    node.add_service(manifest("base/pool/service.yaml"), spec)
    server = image("server")
    node.mount(server.variables["KM_DATA_DIR"])
    command = spec.get("command", server.entrypoint) + spec.get("args", [])
    variables = server.variables | variables_of(spec, secrets) | settings
    return Container(node, command, variables, ports_of(spec)["http"], spec=spec)
