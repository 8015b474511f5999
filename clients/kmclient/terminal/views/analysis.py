"""Hints and reviews."""

from collections.abc import Iterator

from rich.text import Text

from kmclient import Hint, Review
from kmclient.games import ReviewedStep
from kmclient.terminal.views import theme
from kmclient.terminal.views.games import VIEWS
from kmclient.terminal.views.plot import plot_review
from kmclient.terminal.views.words import count, in_words

_MAX_SCORE = 1000
_LINE_SHOWN = 8  # steps: a line may run to the end of the game
_VERDICTS = {
    "best": "a best step",
    "inaccuracy": "an inaccuracy",
    "mistake": "a mistake",
    "blunder": "a blunder",
}
_DEGRADED = "The server was busy, and cut the search short."


def describe_hint(hint: Hint, game: str) -> Iterator[Text]:
    view = VIEWS[game]
    width = max((len(step.move) for step in hint.moves), default=0)
    for rank, step in enumerate(hint.moves):
        yield Text.assemble(
            (f"{step.move:{width}}", "bold" if rank else theme.SUGGESTED),
            f"  {view.format_score(step.score):>6}  {in_words(step.reason, view.reasons)}",
            (" (proven)" * step.proven, theme.LABEL),
        )
    yield from view.describe_position(hint)
    if hint.degraded:
        yield Text(_DEGRADED)


def describe_review(review: Review, game: str) -> Iterator[Text]:
    if not review.steps:
        yield Text("There are no steps to review.")
        return
    yield from plot_review(review.steps, review.summary.deciding_step, game)
    yield Text()
    for number, step in enumerate(review.steps, 1):
        if step.verdict != "best":
            yield from _describe_fault(number, step, game)
    yield from _describe_tallies(review)


def describe_overview(review: Review, game: str) -> Iterator[Text]:
    """A review without its list of faults."""
    yield from plot_review(review.steps, review.summary.deciding_step, game)
    yield Text()
    yield from _describe_tallies(review)
    if number := review.summary.deciding_step:
        yield _deciding(number, review.steps[number - 1]).append(".")


def describe_verdict(step: ReviewedStep, game: str, *, is_deciding: bool) -> Iterator[Text]:
    """One step at length, under its board."""
    verdict = _VERDICTS.get(step.verdict, step.verdict), theme.VERDICTS.get(step.verdict, "")
    line = Text.assemble("That is " if step.proven else "That seems ", verdict)
    line.append(", the deciding one." if is_deciding else ".")
    if reason := _own_reason(step, game):
        line.append(f" It {reason}.")
    if step.chance is not None:
        line.append(f" {theme.NAMES[step.player]}'s chance: {step.chance:.0%}.", theme.LABEL)
    yield line
    if step.verdict != "best":
        yield _better_step(step, game)
    if len(step.pv) > 1:
        yield _better_line(step)


def _own_reason(step: ReviewedStep, game: str) -> str | None:
    view = VIEWS[game]
    if not step.reason or (step.verdict != "best" and step.reason == view.default_reason):
        return None
    return in_words(step.reason, view.reasons)


def _better_step(step: ReviewedStep, game: str) -> Text:
    """A reason that both steps share does not say why one is better."""
    why = ""
    if step.best_reason and step.best_reason != step.reason:
        why = f": it {in_words(step.best_reason, VIEWS[game].reasons)}"
    return Text.assemble((step.best, theme.SUGGESTED), f" was better{why}.")


def _better_line(step: ReviewedStep) -> Text:
    more = " ..." if len(step.pv) > _LINE_SHOWN else ""
    return Text(f"The better line: {' '.join(step.pv[:_LINE_SHOWN])}{more}", theme.LABEL)


def _describe_tallies(review: Review) -> Iterator[Text]:
    for player in theme.NAMES:
        verdicts = [step.verdict for step in review.steps if step.player == player]
        tally = [
            f"{verdicts.count('best')} of {count(len(verdicts), 'step')} best",
            count(verdicts.count("inaccuracy"), "inaccuracy", "inaccuracies"),
            count(verdicts.count("mistake"), "mistake"),
            count(verdicts.count("blunder"), "blunder"),
        ]
        accuracy = review.summary.accuracy
        rating = f" Accuracy {accuracy[player - 1]:.0f}%." if accuracy else ""
        yield Text.assemble(theme.name(player), f": {', '.join(tally)}.{rating}")
    if review.degraded:
        yield Text(_DEGRADED)


def describe_deciding(number: int, step: ReviewedStep, game: str) -> Text:
    return Text.assemble(
        _deciding(number, step),
        ": ",
        theme.name(step.player),
        f" played {step.move} here, and ",
        _better_step(step, game),
    )


def _deciding(number: int, step: ReviewedStep) -> Text:
    verb = "decided" if step.proven else "probably decided"
    return Text(f"Step {number}{_turn(number, step)} {verb} the game")


def _turn(number: int, step: ReviewedStep) -> str:
    """A record numbers turns, of which some have several steps."""
    return f" (turn {step.turn})" if step.turn not in (None, number) else ""


def _describe_fault(number: int, step: ReviewedStep, game: str) -> Iterator[Text]:
    view = VIEWS[game]
    # A server that judges by chance counts a loss from a score within these bounds.
    bounded = step.score if step.chance is None else min(max(step.score, -_MAX_SCORE), _MAX_SCORE)
    played, best = map(view.format_score, (step.score, bounded + step.loss))
    claim = f"was {step.best} ({best}, proven)" if step.proven else f"seems {step.best} ({best})"
    yield Text.assemble(
        (f"{number:4}. ", theme.LABEL),
        (f"{theme.NAMES[step.player]:6}", theme.COLOURS[step.player]),
        f"{step.move:8}{played:>6}  ",
        (f"{step.verdict:11}", theme.VERDICTS.get(step.verdict, "")),
        (f"best {claim}{_turn(number, step)}", theme.LABEL),
    )
    if reason := _own_reason(step, game):
        yield Text(f"{'':6}{step.move} {reason}.", theme.LABEL)
    if step.best_reason:
        yield Text(f"{'':6}{step.best} {in_words(step.best_reason, view.reasons)}.", theme.LABEL)
    if len(step.pv) > 1:
        yield Text.assemble(f"{'':6}", _better_line(step))
