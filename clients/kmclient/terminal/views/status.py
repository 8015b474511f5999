"""How a game stands, and what is due next."""

from rich.text import Text

from kmclient import State
from kmclient.terminal.views import theme
from kmclient.terminal.views.games import VIEWS

PAUSED = Text("The game is paused. Type resume to go on.")


def describe_status(state: State) -> Text:
    """The result, or else who must do what."""
    view = VIEWS[state.game]
    if result := state.result:
        cause = view.describe_ending(state, result.reason)
        if result.reason == "aborted":
            return Text.assemble(("The game was aborted", "bold"), f": {cause}.")
        if result.winner is None:
            return Text.assemble(("A draw", "bold"), f": {cause}.")
        cause = cause.replace("{loser}", theme.NAMES[3 - result.winner])
        return Text.assemble(theme.name(result.winner), f" wins: {cause}.")
    player = state.turn or 1
    task = view.prompt(state, player)
    example = "".join(f", such as {step}" for step in state.legal[:1])
    return Text.assemble(theme.name(player), f" to {task}", (example, theme.LABEL), ".")
