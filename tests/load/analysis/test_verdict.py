"""Saturation and thresholds, on made-up results."""

import pytest

from bench.load.analysis.events import Call, Lag
from bench.load.analysis.memory import memory_headline
from bench.load.analysis.results import Results, Sample
from bench.load.analysis.saturation import find_saturation, headline, remarks, should_stop_early
from bench.load.analysis.stats import Histogram
from bench.load.analysis.thresholds import check_all
from bench.load.outcomes import Kind, Outcome
from bench.load.plan import read_plan


def calls(count, outcome=Outcome.OK, ms=5.0, kind=Kind.QUICK):
    answered = outcome in (Outcome.OK, Outcome.DEGRADED)
    return [Call(0, kind.value, kind, outcome, ms if answered else None)] * count


def ramp(stages, *options):
    """`stages` has the users of each, and its calls."""
    users = ",".join(str(count) for count, _ in stages)
    results = Results(read_plan(["--users", users, "--stage-seconds", "10", *options]))
    for index, (_, events) in enumerate(stages):
        for event in events:
            results.add(event, 10 * index + 5)
    return results


def soak(memory_mb, cpu_seconds=lambda second: second, until=600):
    results = Results(read_plan(["--soak", "10"]))
    results.add(*calls(1), 300)
    results.samples["server"] = [Sample(s, cpu_seconds(s), memory_mb(s)) for s in range(until)]
    return results


def missed(results):
    checks = check_all(results, find_saturation(results))
    return [check.title for check in checks if not check.passed]


def says(results):
    return headline(results, find_saturation(results))


def test_percentiles():
    times = Histogram()
    assert times.percentile(50) is None
    for ms in range(200, 0, -1):
        times.add(ms)
    assert [times.percentile(percent) for percent in (50, 99, 100)] == [100, 198, 200]


@pytest.mark.parametrize(
    ("options", "stages_run"), [("", 5), ("--min-users 320", 6), ("--users 1,2,3,4,5,6", None)]
)
def test_only_the_default_ramp_ends_after_two_strained_stages(options, stages_run):
    results = Results(read_plan(["--stage-seconds", "10", *options.split()]))
    ends = []
    for stage, ms in zip(results.stages, [5, 500, 5, 500, 500, 500], strict=False):
        for event in calls(20 * stage.users, ms=ms):
            results.add(event, stage.warmed_up)
        ends.append(should_stop_early(results, stage.end))
    assert (ends.index(True) + 1 if any(ends) else None) == stages_run


def test_a_server_that_keeps_up_did_not_saturate():
    results = ramp([(10, calls(200)), (20, calls(400))])
    assert says(results) == "The server did not saturate. It held 20 users, at 50 answers a second."
    assert missed(results) == remarks(results) == []


@pytest.mark.parametrize(
    ("heavy", "why"),
    [
        (calls(380) + calls(20, Outcome.SHED), "5.0% of calls were shed"),
        (calls(400, ms=150), "p99 of calls that do not search was 150 ms"),
        (calls(400, ms=350, kind=Kind.SEARCH), "p99 of searches was 350 ms"),
        (calls(220), "each user got 55% of the answers"),
        ([], "no call was answered"),
    ],
)
def test_saturation_is_named_with_its_cause(heavy, why):
    stages = [(10, calls(200)), (20, heavy), (40, heavy)]
    assert says(ramp(stages)).startswith(f"The server saturates at 20 users: {why}")
    assert missed(ramp(stages)) == []
    assert "users held" in missed(ramp(stages, "--min-users", "15"))


def test_a_passing_strain_is_not_saturation():
    assert "did not saturate" in says(ramp([(10, calls(9, Outcome.SHED)), (20, calls(400))]))


def test_a_ramp_may_come_down_again():
    stages = [(10, calls(200)), (100, calls(9, Outcome.SHED)), (10, calls(200))]
    assert says(ramp(stages)).startswith("The server saturates at 100 users")
    assert missed(ramp(stages)) == []


def test_a_server_that_does_not_recover_misses():
    shed = calls(9, Outcome.SHED)
    assert missed(ramp([(10, calls(200)), (100, shed), (10, shed)])) == ["users held", "shed calls"]


@pytest.mark.parametrize(
    ("extra", "options", "title"),
    [
        (calls(1, Outcome.FAILED), [], "failed calls"),
        (calls(9, ms=101), [], "p99 of other calls"),
        (calls(9, ms=301, kind=Kind.SEARCH), [], "p99 of searches"),
        (calls(9, ms=160, kind=Kind.SEARCH), ["--time-ms", "100"], "p99 of searches"),
        (
            calls(1, Outcome.DEGRADED, kind=Kind.SEARCH),
            ["--max-degraded", "9"],
            "degraded",
        ),
        (calls(9, Outcome.SHED), [], "shed calls"),
    ],
)
def test_each_threshold_can_be_missed(extra, options, title):
    stages = [(10, calls(200) + extra), (20, calls(400))]
    assert missed(ramp(stages, *options)) == [title]


def test_shed_calls_do_not_hide_slow_answers():
    stage = calls(5, ms=900) + calls(1000, Outcome.SHED)
    assert missed(ramp([(10, stage)], "--max-shed", "100")) == ["users held", "p99 of other calls"]


def test_past_the_required_load_slowness_is_allowed_but_failure_is_not():
    heavy = calls(100, ms=900) + calls(1, Outcome.FAILED)
    assert missed(ramp([(10, calls(200)), (20, heavy)])) == ["failed calls"]


def test_the_warm_up_is_left_out_of_the_times_but_not_of_the_failures():
    results = ramp([(10, calls(200))])
    for event in calls(50, ms=900) + calls(1, Outcome.FAILED):
        results.add(event, 1)
    assert missed(results) == ["failed calls"]


def test_a_late_generator_is_pointed_out():
    [remark] = remarks(ramp([(10, calls(200)), (20, [*calls(400), Lag(0, 80)])]))
    assert remark.startswith("At 20 users the generator itself")


def test_memory_that_levels_off_is_flat():
    assert missed(soak(lambda second: 100 + min(second, 200) + second % 3)) == []


@pytest.mark.parametrize(
    ("results", "title"),
    [
        (soak(lambda second: 100 + second / 50), "growth of server in the second half"),
        (soak(lambda second: 100, until=320), "growth of server in the second half"),
        (soak(lambda second: 401 if second == 9 else 100), "peak memory of server"),
        (soak(lambda second: 100, lambda second: second % 400), "restarts of server"),
    ],
)
def test_a_soak_fails_on_memory(results, title):
    assert missed(results) == [title]


def test_a_soak_leads_with_its_memory():
    said = memory_headline(soak(lambda second: 100 + second / 50))
    assert said == "Memory peaked at 112 MB, and changed by +6.0 MB in the second half."


def test_a_fault_in_the_servers_log_is_a_miss():
    results = ramp([(10, calls(200))])
    results.logged_tracebacks = 1
    assert missed(results) == ["faults in the server's log"]
