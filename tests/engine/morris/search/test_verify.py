"""`win_in` and `proven` in random positions near the end, against a plain exhaustive search."""

from collections import Counter
from random import Random

import pytest

from kmcore import Morris
from kmcore.budget import Budget
from kmcore.morris.search.engine import analyse
from tests.engine.morris.positions import LAYOUTS, position, scattered, think
from tests.engine.morris.search.oracle import wins_within

CLASSIC_COUNTS = [(5, 3), (4, 4), (3, 3), (3, 6), (7, 4), (9, 4), (8, 7)]


def classic_ending(rng):
    counts = rng.choice(CLASSIC_COUNTS)
    hands = [rng.choice([0, 0, 0, 1]) for _ in counts]
    placed = [count - hand for count, hand in zip(counts, hands, strict=True)]
    return scattered("classic", placed, rng.random(), hands=hands, **chance_fields(rng))


def cube_ending(rng):
    """Gold is near a KO, or else coral is a capture or a square from losing."""
    layout = LAYOUTS["cube"]
    near_ko = rng.random() < 0.5
    group = rng.choice(list(layout.faces.values()) if near_ko else layout.squares)
    gold = set(rng.sample(group, len(group) - rng.choice([1, 1, 2])))
    near = set(group) - gold
    for _ in range(rng.choice([1, 2, 3])):
        near |= {node for line in layout.lines if near & set(line) for node in line}
    far = [node for node in layout.nodes if node not in near and node not in group]
    rng.shuffle(far)
    runners = sorted(near - set(group))
    gold |= {*rng.sample(runners, min(2, len(runners))), *far[: rng.choice([2, 10, 10])]}
    coral = far[-17:] if near_ko else far[-rng.choice([8, 8, 9, 11]) :]
    return position("cube", gold, coral, hands=(rng.choice([0, 0, 0, 2]), 0), **chance_fields(rng))


def chance_fields(rng):
    return {
        "turn": rng.choice([1, 2]),
        "owed": rng.choice([0, 0, 0, 0, 1]),
        "quiet": rng.choice([0, 0, rng.randrange(88, 100)]),
    }


def endings(board, seeds):
    """Unfinished games. Some have gone to and fro, so that a step may repeat a position."""
    for seed in seeds:
        rng = Random(seed)
        text = classic_ending(rng) if board == "classic" else cube_ending(rng)
        game = Morris(board=board, protect_mills=rng.random() < 0.5, position=text)
        for _ in range(rng.choice([0, 0, 4, 7])):
            if not game.result:
                back = "-".join(reversed(game.moves[-2].split("-"))) if game.moves[1:] else None
                game.push(back if back in game.legal_moves else rng.choice(game.legal_moves))
        if not game.result:
            yield game


def longest_claim(game):
    """In steps: the most that there is time to check."""
    if game.options.board == "classic":
        return 5
    return 2 if game.state().phase.count("move") == 0 else 4


def wins_after(game, move, winner, steps):
    game.push(move)
    won = steps > 0 and wins_within(game, winner, steps - 1)
    game.pop()
    return won


def check_choice(game, choice):
    steps = abs(choice.win_in)
    winner = game.turn if choice.win_in > 0 else 3 - game.turn
    assert wins_after(game, choice.move, winner, steps)
    assert choice.win_in > 0 or wins_within(game, winner, steps)
    if choice.proven:
        assert not wins_after(game, choice.move, winner, steps - 1)
        assert not wins_within(game, winner, steps - 1)


@pytest.mark.parametrize(
    ("board", "seeds"),
    [
        ("classic", range(600)),
        ("cube", range(100)),
        pytest.param("classic", range(600, 6000), marks=pytest.mark.full),
        pytest.param("cube", range(100, 600), marks=pytest.mark.full),
    ],
)
def test_a_claimed_end_is_forced_and_a_proven_one_comes_no_sooner(board, seeds):
    claims = Counter()
    for index, game in enumerate(endings(board, seeds)):
        choice = think(game, [30, 600, 8000][index % 3])
        assert choice.win_in or not choice.proven
        if choice.win_in and abs(choice.win_in) <= longest_claim(game):
            check_choice(game, choice)
            claims[choice.win_in] += choice.proven
    assert claims.total() >= len(seeds) // 8
    assert min(+claims) < -1 < 3 < max(+claims)


@pytest.mark.parametrize(("board", "seeds"), [("classic", range(250)), ("cube", range(30))])
def test_each_proven_step_of_a_hint_ends_just_when_it_says(board, seeds):
    checked = 0
    for game in endings(board, seeds):
        for ranked in game.hint(top=3, nodes=8000, seed=1, time_ms=600_000).moves:
            steps = 30_000 - abs(ranked.score)
            if ranked.proven and steps <= longest_claim(game):
                winner = game.turn if ranked.score > 0 else 3 - game.turn
                assert wins_after(game, ranked.move, winner, steps)
                assert not wins_after(game, ranked.move, winner, steps - 1)
                checked += 1
    assert checked >= len(seeds) // 4


def test_a_hint_does_not_leave_out_a_quicker_win_than_those_it_has_proven():
    text = "...2....21..1..2...1.... 1 0 0 0 0"
    game = Morris(board="classic", protect_mills=False, position=text)
    choice, hint = game.best_move(seed=5, time_ms=600_000), game.hint(seed=5, time_ms=600_000)
    assert (choice.win_in, choice.proven) == (6, True)
    assert hint.moves[0].score == choice.score
    assert len({ranked.move for ranked in hint.moves}) == 3


def test_a_hint_that_ends_by_proof_starts_with_a_step_as_good_as_the_move():
    checked = 0
    for game in endings("classic", range(300)):
        if (choice := think(game, 8000)).proven:
            hint = game.hint(top=2, nodes=100_000, seed=1, time_ms=600_000)
            assert hint.moves[0].score == choice.score
            checked += 1
    assert checked >= 50


def test_a_slower_win_is_never_proven_best_when_another_step_is_excluded():
    checked = 0
    for game in endings("classic", range(400)):
        for move in game.legal_moves[:8] if think(game, 2000).win_in in (2, 4) else ():
            budget = Budget(600_000, nodes=3000, seed=1)
            excluded = game._notation.read(move)
            (best,), _ = analyse("classic", game._board, budget, excluded=excluded)
            if best.proven and 0 < best.win_in <= longest_claim(game):
                assert not wins_within(game, game.turn, best.win_in - 1)
                checked += 1
    assert checked >= 100
