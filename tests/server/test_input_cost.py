"""The heaviest inputs, through the app in this process. Slices are counted, not timed."""

import asyncio

import pytest

from bench.server import heavy_inputs
from bench.server.input_cost import measure
from kmserver.app import build_app
from kmserver.services import Services
from kmserver.settings import Settings


@pytest.fixture
def costs(tmp_path):
    async def measure_all(cases):
        app = build_app(Services(Settings(data_dir=str(tmp_path), rate_limit=0)))
        async with app.router.lifespan_context(app):
            return {case.name: await measure(app, case, 1) for case in cases}

    return lambda cases: asyncio.run(measure_all(cases))


def test_input_past_each_limit_is_too_large(costs):
    assert {cost.code for cost in costs(heavy_inputs.past_the_limits()).values()} == {"too_large"}


def test_every_operation_slices_a_long_game(costs):
    for name, cost in costs(heavy_inputs.games(6300)).items():
        assert cost.code == ("illegal_move" if "illegal" in name else "ok"), name
        assert cost.slices > (20 if name.startswith(("record", "history")) else 6), name


def test_a_short_game_is_one_slice(costs):
    cases = [case for case in heavy_inputs.games(100) if "/ai/" not in case.path]
    assert {cost.slices for cost in costs(cases).values()} == {1}


def test_full_bodies_are_answered_or_called_invalid(costs):
    found = costs(heavy_inputs.full_bodies())
    for name, cost in found.items():
        assert cost.code == "ok" or cost.code.startswith("invalid_"), name
    for name in ("moves of tags", "record of tags", "decode: Windows-1252"):
        assert (found[name].code, found[name].slices > 20) == ("ok", True)
