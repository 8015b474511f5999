"""For reinforcement learning: integer actions, observations, and PettingZoo environments."""

from importlib.util import find_spec

if not find_spec("pettingzoo"):
    raise ModuleNotFoundError('kmcore.rl needs the extra: pip install ".[rl]"', name="pettingzoo")

from kmcore.rl.actions import Actions
from kmcore.rl.environment import env

__all__ = ["Actions", "env"]
