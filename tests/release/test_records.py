import pytest

from kmcore import read_record, write_record
from tests.release.samples import samples


@pytest.mark.parametrize("sample", samples("records"), ids=lambda sample: sample["name"])
def test_a_record_opens_whole_and_plays_on(sample):
    game = read_record(sample["record"].encode())
    assert (game.moves, game.position) == (sample["moves"], sample["position"])
    assert write_record(game, resigned=sample["resigned"]) == sample["record"]
    assert bool(game.result) == sample["name"].endswith("finished")
    if not game.result:
        game.push(step := game.legal_moves[0])
        assert read_record(write_record(game)).moves == [*sample["moves"], step]
