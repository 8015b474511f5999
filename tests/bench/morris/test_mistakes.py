import json
import sys

from bench.morris import mistakes
from kmcore import Morris


def test_only_a_turn_below_the_positions_value_is_counted(tmp_path, monkeypatch, capsys):
    game = Morris(board="classic")
    game.play("a1 b2 a4 b4")
    turns = dict.fromkeys([*game.legal_moves, "a7xb2", "a7xb4"], 0)
    cases = [{"position": game.position, "value": value, "turns": turns} for value in (0, 1, 1)]
    path = tmp_path / "cases.jsonl"
    path.write_text("".join(f"{json.dumps(case)}\n" for case in cases))
    monkeypatch.setattr(sys, "argv", ["mistakes", str(path), "medium"])
    mistakes.main()
    assert capsys.readouterr().out.startswith("medium: 2 of 3 (2 while placing)")
