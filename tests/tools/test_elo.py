from tools.elo import describe_score


def test_scores_become_elo():
    assert describe_score([0.5, 1] * 50) == "75.0% ± 4.9%, Elo +191 (+148 to +240)"
