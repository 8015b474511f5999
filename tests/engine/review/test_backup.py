from functools import partial

from kmcore.review import backup
from tests.engine.review.values import OTHER, PLAYED, value

compare = partial(backup.compare, noise=10)


def test_a_value_is_carried_back_for_whoever_moved():
    position = value("win", step=7, player=2, score=100, proven=True)
    theirs, again = (position.after(PLAYED, mover, lambda score: score) for mover in (1, 2))
    assert (theirs.chance, theirs.line[:4]) == (0, ([PLAYED, 7], -100, True, "loss"))
    assert (again.chance, again.line[:4]) == (1, ([PLAYED, 7], 100, True, "win"))


def test_a_forced_step_hands_its_proof_on():
    played = value("loss", proven=True)
    assert compare(played, None) == (played, played, False)


def test_the_better_of_the_step_and_its_rival_is_the_positions_value():
    assert compare(value(0.3), value(0.6, OTHER, score=11)).drop == 0.3
    assert compare(value(0.3), value(0.6, OTHER, score=10)).drop == 0
    assert compare(value(0.6), value(0.3, OTHER)).best.chance == 0.6


def test_an_estimate_of_the_step_itself_gives_way_to_what_came_later():
    assert compare(value(0.2), value(0.9, PLAYED)).drop == 0


def test_a_known_result_of_one_step_proves_the_position_only_if_it_is_a_win():
    rival = value(0.3, OTHER)
    assert compare(value("draw", proven=True), rival).best.line[2:4] == (False, None)
    assert compare(value("win", proven=True), rival).best.line[2:4] == (False, "win")


def test_in_a_position_that_is_known_to_be_lost_every_step_loses():
    found = compare(value(0.4), value("loss", OTHER))
    assert (found.played.line.outcome, found.played.chance, found.drop) == ("loss", 0, 0)


def test_no_estimate_outscores_a_proof_of_the_position():
    found = compare(value(0.8, score=3), value("draw", OTHER, proven=True))
    assert (found.played.line.score, found.played.chance, found.best.line.proven) == (0, 0.5, True)
