"""Hints and reviews."""

from collections.abc import Iterator, Sequence
from itertools import filterfalse
from math import ceil

from rich.text import Text

from kmclient import Hint, Review
from kmclient.games import ReviewedStep
from kmclient.terminal.views import theme
from kmclient.terminal.views.games import VIEWS
from kmclient.terminal.views.words import count, in_words

_MAX_SCORE = 1000
_PLOT_ROWS = 3  # on each side of level
_PLOT_WIDTH = 64
_PLOT_MARGIN = 7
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
    yield from _plot(review.steps, review.summary.deciding_step, game)
    yield Text()
    for number, step in enumerate(review.steps, 1):
        if step.verdict != "best":
            yield from _describe_fault(number, step, game)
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
    reason = step.best_reason and in_words(step.best_reason, VIEWS[game].reasons)
    return Text.assemble(
        f"Step {number}{_turn(number, step)} ",
        "decided the game: " if step.proven else "probably decided the game: ",
        theme.name(step.player),
        f" played {step.move} here, and ",
        (step.best, theme.SUGGESTED),
        f" was better: it {reason}." if reason else " was better.",
    )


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
    if step.best_reason:
        yield Text(f"{'':6}{step.best} {in_words(step.best_reason, view.reasons)}.", theme.LABEL)


def _plot(steps: Sequence[ReviewedStep], deciding: int | None, game: str) -> Iterator[Text]:
    """Bars of Gold's lead above a line and Coral's below it. The line marks the deciding step."""
    stride = ceil(len(steps) / _PLOT_WIDTH)
    leads = [step.score if step.player == 1 else -step.score for step in steps]
    # A mate score would flatten the rest.
    tallest = max(map(abs, filterfalse(VIEWS[game].is_mate_score, leads)), default=0) or 1
    shown = [leads[start : start + stride][-1] for start in range(0, len(leads), stride)]

    def bars(player: int, row: int) -> Text:
        sign, half = (1, "▄") if player == 1 else (-1, "▀")
        halves = (ceil(2 * _PLOT_ROWS * sign * lead / tallest) - 2 * row for lead in shown)
        cells = "".join("█" if height > 1 else half * height or " " for height in halves)
        label = theme.NAMES[player] if row == 0 else ""
        return Text(f"{label:{_PLOT_MARGIN}}{cells}".rstrip(), theme.COLOURS[player])

    line = Text.assemble(" " * _PLOT_MARGIN, ("─" * len(shown), theme.FAINT))
    if deciding:
        at = _PLOT_MARGIN + (deciding - 1) // stride
        line = Text.assemble(line[:at], ("!", theme.VERDICTS["blunder"]), line[at + 1 :])
    above = [bars(1, row) for row in reversed(range(_PLOT_ROWS))]
    below = [bars(2, row) for row in range(_PLOT_ROWS)]
    yield from filter(None, [*above, line, *below])
