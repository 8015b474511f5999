"""The reference data in tests/data."""

import json
from pathlib import Path

DATA = Path(__file__).parent / "data"


def read_lines(name):
    return [json.loads(line) for line in (DATA / name).read_text().splitlines()]
