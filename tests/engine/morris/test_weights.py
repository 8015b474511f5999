from zipfile import ZipFile

import pytest

from kmcore.morris.weights import read_weights, shipped_path, write_weights


@pytest.mark.parametrize("board", ["cube", "classic"])
def test_the_shipped_weights_are_small_and_say_how_they_were_made(board, tmp_path):
    weights = read_weights(shipped_path(board))
    assert shipped_path(board).stat().st_size <= 2_000_000
    assert f"python -m tools.morris.train {board} " in weights.commands.decode()
    write_weights(tmp_path / "copy", weights)
    assert read_weights(tmp_path / "copy") == weights


def test_another_format_is_refused(tmp_path):
    with ZipFile(tmp_path / "later", "w") as archive:
        archive.writestr("format", "2")
    with pytest.raises(ValueError, match="has format 2, and only 1 is known"):
        read_weights(tmp_path / "later")
