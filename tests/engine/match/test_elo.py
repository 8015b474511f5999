from kmcore.match.elo import describe_score


def test_scores_become_elo():
    assert describe_score([0.5, 1] * 50) == "75.0% ± 4.9%, Elo +191 (+148 to +240)"


def test_a_whitewash_still_has_an_error():
    assert describe_score([1] * 100) == "100.0% ± 3.0%, Elo +inf (+607 to +inf)"
