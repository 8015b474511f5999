import pytest

from bench.load.outcomes import FailedError, RateLimitedError, ShedError, describe, error_for


@pytest.mark.parametrize(
    ("status", "problem", "retry_after", "meaning"),
    [
        (503, {"code": "overloaded"}, "1", ShedError),
        (503, {"code": "overloaded"}, None, FailedError),
        (503, {"code": "store_unavailable"}, "1", FailedError),
        (503, None, "1", FailedError),
        (500, {"code": "overloaded"}, "1", FailedError),
        (429, None, None, RateLimitedError),
    ],
)
def test_only_a_deliberate_503_counts_as_shed(status, problem, retry_after, meaning):
    assert type(error_for(status, problem, retry_after)) is meaning


def test_an_error_is_one_short_line():
    text = describe(FailedError("\x1b[2J\n" + "x" * 1000))
    assert text.startswith("?[2J?x")
    assert len(text) == 200
