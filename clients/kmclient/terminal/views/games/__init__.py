"""One view for each game. Nothing else in `km` tells the games apart."""

from typing import Any

from kmclient.terminal.views.games.base import GameView
from kmclient.terminal.views.games.dots import DotsView
from kmclient.terminal.views.games.morris import MorrisView

VIEWS: dict[str, GameView[Any, Any]] = {"dots": DotsView(), "morris": MorrisView()}
"""By the server's name for the game. The first is the default."""
