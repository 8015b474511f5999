"""A PettingZoo environment for each board, with two agents or with one against the computer."""

from collections.abc import Mapping
from functools import partial
from random import Random
from typing import Any, Literal

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from kmcore.boards import new_board
from kmcore.errors import GameOverError
from kmcore.game import Game
from kmcore.rl.actions import Actions
from kmcore.strength import check_opponent
from kmcore.values import Level, Player

Seen = dict[str, Any]

_AGENTS: dict[Player, str] = {1: "player_0", 2: "player_1"}
_PLAYERS = {agent: player for player, agent in _AGENTS.items()}
_RENDER_MODES = "ansi", "human"


def env(
    board: str = "dots",
    *,
    opponent: int | Level | None = None,
    seat: Player = 1,
    position: str | None = None,
    render_mode: Literal["ansi", "human"] | None = None,
    **options: object,
) -> AECEnv[str, Seen, int | None]:
    """`board` is `dots`, `classic` or `cube`, and `options` are its game's.

    With an `opponent`, a strength or a level, the one agent has `seat`.
    """
    return OrderEnforcingWrapper(Environment(board, options, position, opponent, seat, render_mode))


class Environment(AECEnv[str, Seen, int | None]):  # type: ignore[misc]
    """An agent moves again after a box, a mill or a lift. The reward is 1, 0 or -1, at the end."""

    def __init__(
        self,
        board: str,
        options: Mapping[str, object],
        position: str | None,
        opponent: int | Level | None,
        seat: Player,
        render_mode: str | None,
    ) -> None:
        super().__init__()
        if seat not in _AGENTS:
            raise ValueError(f"seat must be 1 or 2, not {seat!r}")
        if render_mode not in (None, *_RENDER_MODES):
            raise ValueError(f"render_mode must be ansi or human, not {render_mode!r}")
        self.metadata = {"name": f"kmcore_{board}_v0", "render_modes": list(_RENDER_MODES)}
        self.render_mode = render_mode
        self._new_game = partial(new_board, board, options, position)
        self._actions, self._rng = Actions(self._new_game()), Random()
        if self.game.result:
            raise GameOverError.of("game_over")
        self._level = opponent if isinstance(opponent, str) else None
        self._strength = None if isinstance(opponent, str) else opponent
        check_opponent(self._level, self._strength)
        self.possible_agents = list(_PLAYERS) if opponent is None else [_AGENTS[seat]]
        size, shape = self._actions.size, self._actions.observation().shape
        self.action_spaces = {agent: spaces.Discrete(size) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, shape, np.float32),
                action_mask=spaces.Box(0, 1, (size,), np.int8),
            )
            for agent in self.possible_agents
        }

    @property
    def game(self) -> Game[Any]:
        return self._actions.game

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng = Random(int(seed))
        self._actions = Actions(self._new_game())
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._pass_the_turn()

    def observe(self, agent: str) -> Seen:
        is_to_move = agent == self.agent_selection
        mask = self._actions.mask() if is_to_move else np.zeros(self._actions.size, np.int8)
        return {"observation": self._actions.observation(_PLAYERS[agent]), "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError("only an agent whose game is over may step with None")
        self._actions.apply(action)
        self._pass_the_turn()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.game)
            return None
        return str(self.game)

    def close(self) -> None:
        """It holds nothing."""

    def _pass_the_turn(self) -> None:
        game = self.game
        while (turn := game.turn) and _AGENTS[turn] not in self.agents:
            seed = self._rng.getrandbits(64)
            game.push(game.best_move(self._level, strength=self._strength, seed=seed).move)
        if turn:
            self.agent_selection = _AGENTS[turn]
            return
        winner = game.result and game.result.winner
        for agent in self.agents:
            self.rewards[agent] = (1.0 if _PLAYERS[agent] == winner else -1.0) if winner else 0.0
            self.terminations[agent] = True
        self._accumulate_rewards()
