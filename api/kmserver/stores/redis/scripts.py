"""Lua scripts. redis-py's own would ask SCRIPT EXISTS before each pipeline, a second round trip."""

import hashlib
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

from redis.exceptions import NoScriptError

from kmserver.stores.redis.batcher import Command
from kmserver.stores.redis.discovery import Discovery


class Script:
    def __init__(self, file_name: str) -> None:
        self._source = files(__package__).joinpath(file_name).read_bytes()
        self._hash = hashlib.sha1(self._source, usedforsecurity=False).hexdigest()

    async def run(
        self, discovery: Discovery, keys: Sequence[str], *arguments: str | bytes | int
    ) -> Any:
        deployment, words = await discovery.deployment(), (len(keys), *keys, *arguments)
        try:
            return await deployment.execute(Command(keys[0], ("EVALSHA", self._hash, *words)))
        except NoScriptError:  # so it did not run
            deployment = await discovery.deployment()
            return await deployment.execute(Command(keys[0], ("EVAL", self._source, *words)))
