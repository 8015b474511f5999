import subprocess
import sys
from pathlib import Path

import msgspec
import numpy as np
import pytest

from kmcore.calibration.chance import ChanceModel
from kmcore.calibration.ladder import Ladder
from tools.calibration.chance import fit_model
from tools.calibration.ratings import Tally, fit_ratings

ROOT = Path(__file__).parents[3]


def run(tool, output, *arguments):
    output.write_text('{"other": {"kept": [1, 2]}}')
    command = [sys.executable, "-m", f"tools.calibration.{tool}", *arguments, "--output", output]
    subprocess.run(list(map(str, command)), cwd=ROOT, check=True, capture_output=True)
    found = msgspec.json.decode(output.read_bytes())
    assert found.pop("other") == {"kept": [1, 2]}
    return found


def test_ratings_are_recovered_from_the_scores_that_they_give():
    elo = {"easy": 0, "medium": 300, 0.0: -100, 0.25: 100, 0.5: 350, 0.75: 550, "hard": 700}
    tallies = [
        Tally(one, other, 10_000, 10_000 / (1 + 10 ** ((elo[other] - elo[one]) / 400)))
        for one in elo
        for other in elo
    ]
    ratings = fit_ratings(tallies, knots=5)
    assert [*ratings.knots, ratings.medium] == pytest.approx([-100, 100, 350, 550, 700, 300], abs=2)
    assert ratings.point_at(225) == pytest.approx(0.375, abs=0.01)


def test_a_chance_model_is_recovered_from_its_results():
    true, scores = ChanceModel(spread=60, draw_margin=130), np.linspace(-600, 600, 200)
    results = np.array([true.expected_result(score) for score in scores])
    fitted = fit_model(scores, results, np.ones(200))
    assert fitted == pytest.approx(true, rel=0.03)


def test_the_ladder_tool_sets_a_ladder_and_keeps_its_matches(tmp_path):
    found = run("ladder", tmp_path / "out", "classic", tmp_path, "--games=20", "--top=16")
    ladder = msgspec.convert(found["classic"], Ladder)
    assert ladder.skills[0].noise > 10 * ladder.skills[-1].noise
    assert run("ladder", tmp_path / "out", "classic", tmp_path, "--rounds=0") == found


def test_the_chance_tool_fits_each_stage(tmp_path):
    found = run("chance", tmp_path / "out", "dots-5x5", "--games=6")
    assert found["dots-5x5"].keys() == {"opening", "middle", "ending"}
