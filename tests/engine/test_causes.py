import re
from pathlib import Path

import pytest

import kmcore
from kmcore.causes import MESSAGES

ROOT = Path(kmcore.__file__).parent.parent


def test_every_cause_is_raised_somewhere_and_the_engine_raises_none_without_one():
    paths = [*ROOT.glob("kmcore/**/*.py"), *ROOT.glob("kmcore/**/*.pyx")]
    source = "".join(path.read_text() for path in paths if path.name != "causes.py")
    built = {"after_repetition", "after_no_progress"}
    assert [cause for cause in MESSAGES if f'"{cause}"' not in source and cause not in built] == []
    assert re.findall(r"raise (?:Invalid|Illegal|TooMany|GameOver)\w+\(.*", source) == []


@pytest.mark.parametrize(
    ("options", "message", "cause"),
    [
        ({"rows": 9}, "option rows: it must be a whole number from 1 to 7", "out_of_range"),
        ({"rows": "many"}, "option rows: it must be a whole number from 1 to 7", "out_of_range"),
        ({"opening": 1}, "option opening: it must be one of: empty, ", "not_a_choice"),
        ({"size": 1}, "unknown option 'size'; the options are rows, cols and", "unknown_option"),
    ],
)
def test_a_bad_option_says_what_it_should_be(options, message, cause):
    with pytest.raises(kmcore.InvalidOptionsError, match=message) as caught:
        kmcore.new_game("dots", options)
    assert caught.value.cause == cause


def test_braces_in_a_users_text_stay_text_and_long_values_are_cut():
    with pytest.raises(kmcore.InvalidOptionsError, match=r"'\{0.__class__\}x+\.\.\.'") as caught:
        kmcore.new_game("{0.__class__}" + "x" * 1000)
    assert len(caught.value.values["name"]) < 50
