"""Cython's imports follow the layers of each game, which import-linter can check only in Python."""

import re
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CONTRACTS = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"][
    "contracts"
]
[LAYERS] = [contract["layers"] for contract in CONTRACTS if contract["name"] == "Each game"]
DEPTH = {name: depth for depth, layer in enumerate(LAYERS) for name in re.findall(r"\w+", layer)}


@pytest.mark.parametrize("game", ["dots", "morris"])
def test_a_folder_imports_only_from_those_below_it(game):
    imports = {
        (source.relative_to(ROOT).parts[2], package, folder)
        for source in (ROOT / "kmcore" / game).glob("*/**/*.p[xy][dx]")
        for package, folder in re.findall(
            r"^from kmcore\.(dots|morris)\.(\w+)", source.read_text(), re.M
        )
    }
    assert ("search", game, "rules") in imports
    assert {package for _, package, _ in imports} == {game}
    between = {
        (source, target) for source, _, target in imports if target in DEPTH.keys() - {source}
    }
    assert [pair for pair in between if DEPTH[pair[0]] >= DEPTH[pair[1]]] == []
