"""Reads the files that a deployment is made from."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[2]
K8S = ROOT / "k8s"


def manifest(path):
    return yaml.safe_load((K8S / path).read_text())


def pod_of(workload):
    return workload["spec"]["template"]["spec"]


def container_of(workload):
    [container] = pod_of(workload)["containers"]
    return container


def ports_of(container):
    return {port["name"]: port["containerPort"] for port in container.get("ports", [])}


def pod_settings(folder="base"):
    lines = (K8S / folder / "settings.env").read_text().splitlines()
    return dict(line.split("=", 1) for line in lines if line and not line.startswith("#"))


def manual_blocks(language, heading):
    """The code blocks under one heading of the page on deployment."""
    page = (ROOT / "docs/deployment.md").read_text()
    section = re.search(rf"^##+ {heading}\n(.*?)(?=^##+ |\Z)", page, re.DOTALL | re.MULTILINE)
    return re.findall(rf"```{language}\n(.*?)```", section[1], re.DOTALL)


def dockerfile():
    """Each stage's parent and instructions, in order."""
    stages = {}
    for line in (ROOT / "Dockerfile").read_text().replace("\\\n", "").splitlines():
        instruction, _, rest = line.partition(" ")
        if instruction == "FROM":
            parent, _, name = rest.split()
            stages[name] = parent, []
        elif stages and instruction.isupper():
            stages[name][1].append((instruction, rest))
    return stages


@dataclass
class Image:
    variables: dict = field(default_factory=dict)
    entrypoint: list | None = None
    healthcheck: list | None = None
    user: str = "root"
    port: int | None = None


def image(stage):
    parent, instructions = dockerfile()[stage]
    built = image(parent) if parent in dockerfile() else Image()
    for instruction, rest in instructions:
        match instruction:
            case "ENV":
                built.variables |= dict(pair.split("=", 1) for pair in rest.split())
                built.variables.pop("PATH", None)
            case "ENTRYPOINT":
                built.entrypoint = json.loads(rest)
            case "HEALTHCHECK":
                built.healthcheck = json.loads(rest.partition(" CMD ")[2])
            case "USER":
                built.user = rest
            case "EXPOSE":
                built.port = int(rest)
    return built
