"""The server's settings. Each field is a flag and a KM_ variable; the flag wins."""

import argparse
import ipaddress
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from typing import Annotated, get_args

import msgspec
from msgspec import Meta, Struct, field

from kmcore.resources import usable_cores
from kmcore.validation import literal_choices
from kmserver.middleware.api_keys import ApiKeys
from kmserver.stores.redis.url import read_url
from kmserver.telemetry import logs


class Settings(Struct, frozen=True):
    host: Annotated[str, Meta(description="the address to listen on; :: is every one")] = (
        "127.0.0.1"
    )
    port: Annotated[int, Meta(ge=0, le=65535, description="the port; 0 takes a free one")] = 8000
    cors_origins: Annotated[
        str, Meta(description="the origins whose pages may call the API, with commas between")
    ] = "*"
    trusted_proxies: Annotated[
        str, Meta(description="the addresses or networks whose X-Forwarded-For is believed")
    ] = ""
    api_keys: Annotated[
        str, Meta(description="NAME:SECRET or NAME:SECRET:SCALE, with commas between")
    ] = ""
    require_api_key: Annotated[
        bool, Meta(description="true: asking the computer, and making a room, need a key")
    ] = False
    rate_limit: Annotated[
        float, Meta(ge=0, le=1e6, description="multiplies the per-client limits; 0 lifts them")
    ] = 1
    drain_seconds: Annotated[
        float, Meta(ge=0, le=3600, description="seconds to go on serving, unready, after SIGTERM")
    ] = 0
    log_level: Annotated[
        logs.Level, Meta(description="debug, info, warning or error; info has a line a call")
    ] = "info"
    log_format: Annotated[
        logs.Format, Meta(description="json, text, or auto for text on a terminal")
    ] = "auto"
    ai_threads: Annotated[
        int, Meta(ge=1, le=1024, description="searches at once (default: the usable cores)")
    ] = field(default_factory=usable_cores)
    ai_floor_ms: Annotated[
        float, Meta(ge=1, le=5000, description="the least time that load may leave a search")
    ] = 20
    ai_queue: Annotated[int, Meta(ge=0, description="the most searches that may wait")] = 256
    tablebase: Annotated[
        str, Meta(description="the folder of classic Morris's tablebase (default: none)")
    ] = ""
    tablebase_cache_mb: Annotated[
        int, Meta(ge=0, le=1_000_000, description="the memory for its decompressed blocks")
    ] = 64
    redis_url: Annotated[
        str, Meta(description="the Redis that holds rooms (default: the embedded store)")
    ] = ""
    redis_wait_replicas: Annotated[
        int, Meta(ge=0, le=100, description="Redis replicas that must have a change to confirm it")
    ] = 0
    data_dir: Annotated[str, Meta(description="the embedded store's folder")] = (
        "~/.local/share/kmcore"
    )
    room_ttl: Annotated[
        float, Meta(ge=0.1, le=1e9, description="seconds until an unused room is deleted")
    ] = 7 * 24 * 60 * 60
    presence_ttl: Annotated[
        float, Meta(ge=0.1, le=1e6, description="seconds until a silent seat counts as away")
    ] = 30
    room_cache: Annotated[int, Meta(ge=0, description="idle rooms kept in memory")] = 512
    max_streams: Annotated[
        int, Meta(ge=0, description="streams and long polls in this process, and WebSockets")
    ] = 20_000
    max_spectators: Annotated[
        int, Meta(ge=0, description="streams and long polls without a seat, in this process")
    ] = 10_000

    @property
    def allowed_origins(self) -> list[str]:
        return [origin.strip().rstrip("/") for origin in self.cors_origins.split(",")]

    @property
    def proxy_networks(self) -> list[str]:
        names = self.trusted_proxies.replace(",", " ").split()
        return [str(ipaddress.ip_network(name, strict=False)) for name in names]


def read_settings(arguments: Sequence[str] | None, environment: Mapping[str, str]) -> Settings:
    """Read flags and variables, or exit with a message that names the one at fault."""
    parser = _parser()
    flags = vars(parser.parse_args(arguments))
    values = {}
    for setting in msgspec.structs.fields(Settings):
        source, text = _flag(setting.name), flags[setting.name]
        if text is None:
            source = _variable(setting.name)
            text = environment.get(source)
        if text:
            try:
                values[setting.name] = msgspec.convert(text, setting.type, strict=False)
            except msgspec.ValidationError as error:
                choices = ", ".join(map(str, literal_choices(setting.type)))
                parser.error(f"{source}={text!r}: {f'use one of {choices}' if choices else error}")
    settings = Settings(**values)
    try:
        if settings.redis_url:
            read_url(settings.redis_url)
    except ValueError as error:
        parser.error(f"the Redis URL can't be used: {error}")
    if settings.redis_wait_replicas and not settings.redis_url:
        parser.error(
            "KM_REDIS_WAIT_REPLICAS needs KM_REDIS_URL: the embedded store has no replicas"
        )
    try:
        _ = settings.proxy_networks
    except ValueError as error:
        parser.error(f"the trusted proxies must be addresses or networks: {error}")
    try:
        if not ApiKeys(settings.api_keys) and settings.require_api_key:
            parser.error("an API key is required, but KM_API_KEYS has none")
    except ValueError as error:
        parser.error(f"the API keys can't be used: {error}")
    return settings


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="kmserver",
        description="Serve kmcore's games over REST and JSON-RPC.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"kmserver {version('kmcore')}")
    for setting in msgspec.structs.fields(Settings):
        description = get_args(setting.type)[1].description
        if setting.default not in (msgspec.NODEFAULT, ""):
            description += f" (default: {setting.default})"
        parser.add_argument(_flag(setting.name), metavar=_variable(setting.name), help=description)
    return parser


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _variable(name: str) -> str:
    return "KM_" + name.upper()
