"""Each board's path of skills from near-random play to hard's, on which its strengths are placed.

A point on a path is a number from 0 to 1. Skills between two knots are interpolated.
"""

from kmcore.calibration.ladder import Skill, skill_between

FORM = {"cube": 2.0}  # enough that a strength takes about one game in eight from the one two above

# Greed is never below noise from the middle of a path on, so that no capture is overlooked there.
# The last knot has about the nodes that hard searches in its default second.
_CUBE = [
    Skill(nodes=1, noise=100_000, greed=1000),
    Skill(nodes=1, noise=50_000, greed=4000),
    Skill(nodes=1, noise=30_000, greed=7000),
    Skill(nodes=1, noise=20_000, greed=10_000),
    Skill(nodes=1, noise=14_000, greed=15_000),
    Skill(nodes=1, noise=4500, greed=4900),
    Skill(nodes=3, noise=1600, greed=1850),
    Skill(nodes=12, noise=600, greed=760),
    Skill(nodes=60, noise=230, greed=360),
    Skill(nodes=300, noise=100, greed=210),
    Skill(nodes=1400, noise=45, greed=130),
    Skill(nodes=7000, noise=22, greed=80),
    Skill(nodes=30_000, noise=11, greed=50),
    Skill(nodes=120_000, noise=6, greed=30),
    Skill(nodes=400_000, noise=3, greed=18),
    Skill(nodes=1_200_000, noise=2, greed=10),
    Skill(nodes=3_000_000, noise=0, greed=0),
]
_CLASSIC = [
    Skill(nodes=1, noise=12_000, greed=200),
    Skill(nodes=1, noise=5000, greed=600),
    Skill(nodes=1, noise=3000, greed=1100),
    Skill(nodes=1, noise=2100, greed=1550),
    Skill(nodes=2, noise=1500, greed=1620),
    Skill(nodes=7, noise=700, greed=790),
    Skill(nodes=22, noise=330, greed=400),
    Skill(nodes=60, noise=190, greed=245),
    Skill(nodes=150, noise=130, greed=180),
    Skill(nodes=400, noise=90, greed=135),
    Skill(nodes=1200, noise=60, greed=95),
    Skill(nodes=5000, noise=35, greed=60),
    Skill(nodes=50_000, noise=15, greed=30),
    Skill(nodes=5_000_000, noise=0, greed=0),
]
_DOTS = [
    Skill(nodes=100, noise=600, greed=3, horizon=0),
    Skill(nodes=100, noise=120, greed=3, horizon=0),
    Skill(nodes=100, noise=50, greed=3, horizon=0),
    Skill(nodes=100, noise=28, greed=3, horizon=0.03),
    Skill(nodes=100, noise=17, greed=3, horizon=0.07),
    Skill(nodes=100, noise=10, greed=3, horizon=0.14),
    Skill(nodes=150, noise=3, greed=3, horizon=0.24),
    Skill(nodes=250, noise=1, greed=3, horizon=0.33),
    Skill(nodes=400, noise=0, greed=3, horizon=0.43),
    Skill(nodes=1000, noise=0, greed=3, horizon=0.52),
    Skill(nodes=3000, noise=0, greed=3, horizon=0.58),
    Skill(nodes=10_000, noise=0, greed=3, horizon=0.64),
    Skill(nodes=35_000, noise=0, greed=3, horizon=0.7),
    Skill(nodes=120_000, noise=0, greed=3, horizon=0.78),
    Skill(nodes=500_000, noise=0, greed=3, horizon=0.88),
    Skill(nodes=3_000_000, noise=0, greed=3, horizon=1),
]
# Here a player who overlooked no box would come after the middle, if greed stayed as it is.
_LARGE_DOTS = [
    Skill(nodes=100, noise=2000, greed=3, horizon=0),
    Skill(nodes=100, noise=600, greed=12, horizon=0),
    Skill(nodes=100, noise=300, greed=25, horizon=0),
    Skill(nodes=100, noise=150, greed=40, horizon=0),
    Skill(nodes=100, noise=80, greed=50, horizon=0),
    Skill(nodes=100, noise=50, greed=52, horizon=0.02),
    Skill(nodes=100, noise=20, greed=22, horizon=0.06),
    Skill(nodes=100, noise=8, greed=10, horizon=0.14),
    Skill(nodes=150, noise=2, greed=4, horizon=0.24),
    *_DOTS[7:],
]


def knots_of(board: str) -> list[Skill]:
    return {"cube": _CUBE, "classic": _CLASSIC, "dots-7x7": _LARGE_DOTS}.get(board, _DOTS)


def skill_at(board: str, point: float) -> Skill:
    knots = knots_of(board)
    return skill_between(knots, point * (len(knots) - 1))
