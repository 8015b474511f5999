"""Hints and reviews."""

from collections.abc import Iterator, Sequence
from math import ceil

from rich.text import Text

from kmclient import Hint, Review
from kmclient.games import ReviewedStep
from kmclient.terminal.views import theme
from kmclient.terminal.views.words import REASONS, THREATS, count, in_words

_THREATS_SHOWN = 4  # the gravest come first
_FORCED = 20_000  # a Morris score beyond any count of pieces
_PLOT_ROWS = 3  # on each side of level
_PLOT_WIDTH = 64
_PLOT_MARGIN = 7
_DEGRADED = "The server was busy, and cut the search short."


def tell_hint(hint: Hint, game: str) -> Iterator[Text]:
    width = max((len(step.move) for step in hint.moves), default=0)
    for rank, step in enumerate(hint.moves):
        yield Text.assemble(
            (f"{step.move:{width}}", "bold" if rank else theme.SUGGESTED),
            f"  {_score(step.score, game):>6}  {in_words(step.reason, REASONS)}",
            (" (proven)" * step.proven, theme.LABEL),
        )
    if hint.chains:
        runs = (f"{'open ' * run.open}{run.kind} of {len(run.boxes)}" for run in hint.chains)
        yield Text(f"On the board: {', '.join(runs)}.")
    for threat in hint.threats[:_THREATS_SHOWN]:
        what = f" threatens {in_words(threat.kind, THREATS)} at {threat.at[0]}."
        yield Text.assemble(theme.name(threat.player), what)
    if hint.degraded:
        yield Text(_DEGRADED)


def tell_review(review: Review, game: str) -> Iterator[Text]:
    if not review.steps:
        yield Text("There are no steps to review.")
        return
    yield from _plot(review.steps, review.summary.deciding_step)
    yield Text()
    for number, step in enumerate(review.steps, 1):
        if step.verdict != "best":
            yield _fault(number, step, game)
    for player in theme.NAMES:
        verdicts = [step.verdict for step in review.steps if step.player == player]
        tally = [
            f"{verdicts.count('best')} of {count(len(verdicts), 'step')} best",
            count(verdicts.count("inaccuracy"), "inaccuracy", "inaccuracies"),
            count(verdicts.count("mistake"), "mistake"),
            count(verdicts.count("blunder"), "blunder"),
        ]
        yield Text.assemble(theme.name(player), f": {', '.join(tally)}.")
    if review.degraded:
        yield Text(_DEGRADED)


def tell_deciding(number: int, step: ReviewedStep) -> Text:
    return Text.assemble(
        f"Step {number} decided the game: ",
        theme.name(step.player),
        f" played {step.move} here, and ",
        (step.best, theme.SUGGESTED),
        " was better.",
    )


def _score(score: int, game: str) -> str:
    if game == "dots":
        return f"{score:+}" if score else "0"
    if abs(score) >= _FORCED:
        return "win" if score > 0 else "loss"
    return f"{score / 100:+.2f}"


def _fault(number: int, step: ReviewedStep, game: str) -> Text:
    played, best = _score(step.score, game), _score(step.score + step.loss, game)
    return Text.assemble(
        (f"{number:4}. ", theme.LABEL),
        (f"{theme.NAMES[step.player]:6}", theme.COLOURS[step.player]),
        f"{step.move:8}{played:>6}  ",
        (f"{step.verdict:11}", theme.VERDICTS.get(step.verdict, "")),
        (f"best was {step.best} ({best}{', proven' * step.proven})", theme.LABEL),
    )


def _plot(steps: Sequence[ReviewedStep], deciding: int | None) -> Iterator[Text]:
    """Bars of Gold's lead above a line and Coral's below it. The line marks the deciding step."""
    stride = ceil(len(steps) / _PLOT_WIDTH)
    leads = [step.score if step.player == 1 else -step.score for step in steps]
    tallest = max((abs(lead) for lead in leads if abs(lead) < _FORCED), default=0) or 1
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
