import shutil
import tarfile
from pathlib import Path

import pytest
import zstandard

from kmcore import Morris, Tablebase, TablebaseError
from kmcore.morris.tablebase.probe.dtc import distance
from kmcore.morris.tablebase.storage.file import TableFile, write_table
from kmcore.morris.tablebase.storage.tables import Table
from tests.engine.morris.positions import position
from tests.engine.morris.tablebase.samples import flip_bit, random_games

SAMPLE = Path(__file__).parents[4] / "data" / "tablebase-format-1.tar.xz"
NAME, MANIFEST = "3-3-1.table", "tablebase.json"


def replace(path, old, new):
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new, 1))


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    """The tables for three pieces, as the first release of the format wrote them."""
    folder = tmp_path_factory.mktemp("sample")
    with tarfile.open(SAMPLE) as archive:
        for member in archive:
            (folder / member.name).write_bytes(archive.extractfile(member).read())
    return folder


def test_the_stored_sample_reads_as_a_new_build_does(sample, tablebase):
    old = Tablebase(sample)
    for game in random_games(old, 300):
        then, now, board = old._prober, tablebase._prober, game._board
        assert then.step_values(board) == now.step_values(board)
        assert distance(then, board) == distance(now, board)


DAMAGE = {
    "there is no such folder": shutil.rmtree,
    "has no tablebase.json": lambda at: (at / MANIFEST).unlink(),
    "tablebase.json is damaged": lambda at: (at / MANIFEST).write_bytes(b'{"format": \xff'),
    "it has format 2": lambda at: replace(at / MANIFEST, b'"format":1', b'"format":2'),
    "it is for another game": lambda at: replace(at / MANIFEST, b"classic", b"Lasker"),
    "holds another table: 0-0-3.table for 4": lambda at: replace(at / MANIFEST, b":4", b":5"),
    f"{NAME} can't be opened": lambda at: (at / NAME).unlink(),
    f"{NAME} is cut short": lambda at: (at / NAME).write_bytes((at / NAME).read_bytes()[:-1]),
    f"{NAME} is not a table": lambda at: (at / NAME).write_bytes(bytes(1000)),
    f"{NAME} has format 5": lambda at: flip_bit(at / NAME, 16),
    f"{NAME} is for another game": lambda at: replace(at / NAME, b"protected", b"breakable"),
    f"{NAME} holds another table: 3-2-1": lambda at: shutil.copy(at / "3-2-1.table", at / NAME),
    "its index has the wrong checksum": lambda at: flip_bit(at / NAME, -100),
}


@pytest.mark.parametrize("fault", DAMAGE)
def test_a_folder_that_is_not_whole_is_refused_with_its_fault(spare_tables, fault):
    DAMAGE[fault](spare_tables)
    with pytest.raises(TablebaseError) as refusal:
        Tablebase(spare_tables)
    assert fault in str(refusal.value)
    assert str(spare_tables) in str(refusal.value)


def test_a_table_from_another_tablebase_is_refused(spare_tables, sample):
    shutil.copy(sample / "0-0-3.table", spare_tables)
    with pytest.raises(TablebaseError, match="for 3 pieces"):
        Tablebase(spare_tables)


def test_no_flipped_bit_goes_unnoticed(spare_tables):
    table = Table(4, 4, 4, 0)
    path = spare_tables / table.name
    for at in range(0, path.stat().st_size, 29):
        flip_bit(path, at)
        with pytest.raises(TablebaseError):
            TableFile(spare_tables, table).verify()
        flip_bit(path, at)
    TableFile(spare_tables, table).verify()


@pytest.mark.parametrize("frame", [zstandard.compress(b"short"), b"not Zstandard"])
def test_a_bad_block_with_good_checksums_counts_as_damage(sample, tmp_path, frame):
    folder, table = shutil.copytree(sample, tmp_path / "copy"), Table(3, 0, 0, 3)
    with (folder / table.name).open("wb") as file:
        write_table(file, table, [frame] * table.frames)
    tablebase = Tablebase(folder)
    game = Morris(board="classic", position=position("classic", "a1 d2 f4", "b4 e5 g7"))
    assert tablebase.probe(game) is None
    assert tablebase.damaged
