import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import kmcore
from kmcore.dots.book.file import SHIPPED, load_book
from tests.samples import DATA


def resealed(content):
    return content + hashlib.sha256(content).digest()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda file: b"", "not a book"),
        (lambda file: file[:-1], "checksum"),
        (lambda file: file[:50] + bytes([file[50] ^ 1]) + file[51:], "checksum"),
        (lambda file: file[:19] + b"\7" + file[20:], "checksum"),
        (lambda file: resealed(file[:16] + b"\3" + file[17:-32]), "format 3"),
        (lambda file: resealed(file[:19] + b"\7" + file[20:-32]), "can't hold"),
        (lambda file: resealed(file[:22]), "can't be used"),
        (lambda file: resealed(file[:-40]), "can't be used"),
    ],
)
@pytest.mark.parametrize("version", [1, 2])
def test_a_damaged_book_is_refused_with_a_warning(version, damage, cause, tmp_path, caplog):
    path = tmp_path / "damaged.book"
    path.write_bytes(damage((DATA / f"2x3-format-{version}.book").read_bytes()))
    assert load_book(path) is None
    assert cause in caplog.text
    assert str(path) in caplog.text


def test_without_its_book_the_engine_warns_and_searches(tmp_path):
    package = Path(kmcore.__file__).parent
    shutil.copytree(package, tmp_path / "kmcore", ignore=shutil.ignore_patterns("*.book"))
    program = "import kmcore; print(kmcore.Dots().best_move(nodes=5000).proven)"
    run = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True
    )
    assert run.stdout == "False\n"
    assert "opening book" in run.stderr


def test_the_shipped_book_is_whole_and_small():
    assert load_book(SHIPPED).size == (4, 4)
    assert SHIPPED.stat().st_size <= 16_000_000
