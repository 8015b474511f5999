"""Kinds of player that take search parameters, as in `hard:ms=20,lmr_scale=60`."""

import warnings
from collections.abc import Mapping
from functools import partial
from typing import Any

from kmcore.match import specs
from kmcore.match.players import Player
from kmcore.match.specs import Kinds
from kmcore.morris.values import BoardName
from tools.morris.players import SearchPlayer

# No forward pruning, reductions, extensions, quiescence search or early stopping.
_PLAIN_ALPHA_BETA = {
    "lmp": 0,
    "futility_turns": 0,
    "qsearch_turns": 0,
    "lmr_scale": 0,
    "lmr_policy": 0,
    "block_depth": 4,
    "iir_depth": 0,
    "lmr_eval": 0,
    "probcut_margin": 0,
    "early_stop": 0,
}

# Other names that a command line may give the search parameters.
PARAM_ALIASES = {
    "aspiration": "aspiration_delta",
    "block_cost": "block_depth",
    "capture_width": "lmp_captures",
    "doubt": "lmr_policy",
    "futile_turns": "futility_turns",
    "futility_margin": "rfp_margin",
    "hopeless_margin": "fp_margin",
    "quiescence_turns": "qsearch_turns",
    "reduction": "lmr_scale",
    "selective": "lmp",
    "unknown_reduction": "iir_depth",
    "urgent_share": "lmp_forcing_percent",
    "width_base": "lmp_base",
    "width_growth": "lmp_growth",
}
_RETIRED_PARAMS = {"caution", "lone_caution"}


def _searcher(board: BoardName, defaults: Mapping[str, int], /, **options: Any) -> Player:
    for name in _RETIRED_PARAMS.intersection(options):
        warnings.warn(f"{name} has no effect: scores carry no such bias", stacklevel=1)
        del options[name]
    named = {PARAM_ALIASES.get(name, name): value for name, value in options.items()}
    return SearchPlayer(board, **{**defaults, **named})


def kinds_for(board: BoardName) -> Kinds:
    return {
        **specs.KINDS,
        "hard": partial(_searcher, board, {}),
        "two-turn": partial(_searcher, board, _PLAIN_ALPHA_BETA | {"max_turns": 2}),
        "plain": partial(_searcher, board, _PLAIN_ALPHA_BETA, weights="untuned"),
    }


def make_player(spec: str, board: BoardName) -> Player:
    return specs.make_player(spec, kinds_for(board))
