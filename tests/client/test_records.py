import pytest

from kmclient import decode_record
from tests.record_files import DAMAGED, READABLE


@pytest.mark.parametrize(("content", "text"), READABLE)
def test_a_record_in_any_usual_encoding(content, text):
    assert decode_record(content) == text


@pytest.mark.parametrize("content", DAMAGED)
def test_a_damaged_record(content):
    with pytest.raises(UnicodeDecodeError):
        decode_record(content)
