from kmserver.problems import as_problem


def test_an_unforeseen_error_is_logged_and_not_shown(caplog):
    problem = as_problem(KeyError("inner workings")).describe()
    assert (problem["status"], problem["code"]) == (500, "internal")
    assert "inner workings" not in str(problem)
    assert "inner workings" in caplog.text
