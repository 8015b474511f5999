"""Game records: tags and numbered turns, after the manner of PGN."""

from kmcore.record.encoding import decode_record_sliced
from kmcore.record.read import read_record, read_record_sliced, read_records
from kmcore.record.write import resignation, write_record, write_record_sliced

__all__ = [
    "decode_record_sliced",
    "read_record",
    "read_record_sliced",
    "read_records",
    "resignation",
    "write_record",
    "write_record_sliced",
]
