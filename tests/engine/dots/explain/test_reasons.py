from tests.engine.dots.positions import SOLVED, played, with_free

LONG_CHAIN = "a1-a2 b1-b2 c1-c2 d1-d2 e1-e2 f1-f2"


def reasons(game):
    return {step.move: step.reason for step in game.hint(60).moves}


def test_the_double_deal_keeps_control():
    game = with_free(f"{LONG_CHAIN} a2-a3 b2-b3", rows=2, cols=5)
    best, second = game.hint(2).moves
    assert (best.move, best.reason, best.score) == ("a2-a3", "double_deal", 3)
    assert (second.move, second.reason, second.score) == ("b2-b3", "take_box", -3)
    assert reasons(game)["a1-a2"] == "leaves_box"


def test_reasons_when_no_edge_is_safe():
    found = reasons(with_free(f"{LONG_CHAIN} a2-a3 a3-b3", rows=2, cols=5))
    assert (found["a2-a3"], found["c1-c2"]) == ("open_shortest_chain", "open_longer_chain")


def test_a_sacrifice_is_for_control_only_when_it_is_best():
    sacrifices = {"sacrifice_for_control": [], "gives_boxes": []}
    for row in (row for row in SOLVED if len(row["moves"]) == 18):
        game = played(row["moves"])
        for move, reason in reasons(game).items():
            if reason in sacrifices:
                sacrifices[reason].append(row["scores"][move] == row["score"])
                assert any(chain.open for chain in played([*row["moves"], move]).hint(1).chains)
    assert set(sacrifices["sacrifice_for_control"]) == {True}
    assert set(sacrifices["gives_boxes"]) == {False}
