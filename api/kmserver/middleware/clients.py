"""Who is calling: an address, or the name of an API key."""

import ipaddress
import math
from collections import OrderedDict
from functools import lru_cache
from time import monotonic
from typing import Literal
from weakref import WeakValueDictionary

from kmserver.middleware.api_keys import ApiKey
from kmserver.middleware.byte_budget import ByteBudget
from kmserver.middleware.loop_budget import LoopBudget

LOOP_SHARE = 0.25
BYTES_UNDER_WAY = 2 << 20  # a long game, once replayed, takes some 40 times the bytes of its text

# Below the least a single call would wait for long. The rest of the most is left for the others.
_LEAST_LOOP_SHARE, _MOST_LOOP_SHARE = 0.1, 0.95
_SUBSCRIBER_BITS = 64  # whoever has one IPv6 address can have all of its /64
_CLIENTS_CACHED = 4096
_KEY_MEMORY_SECONDS = 600

Kind = Literal["address", "key", "peer", "room"]
"""A `peer` is an address before its request is read. It pays for connecting, and for probes."""


@lru_cache(maxsize=4096)
def client_at(address: str) -> str:
    """The name under which the calls from an address are counted."""
    try:
        ip = ipaddress.ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(ip, ipaddress.IPv4Address):
        return str(ip)
    return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), _SUBSCRIBER_BITS), strict=False))


class Client:
    """`scale` multiplies its limits, and 0 lifts them."""

    def __init__(self, kind: Kind, name: str, scale: float) -> None:
        self.kind, self.name, self.scale = kind, name, scale
        self.id = f"{kind} {name}"
        share = min(max(LOOP_SHARE * scale, _LEAST_LOOP_SHARE), _MOST_LOOP_SHARE)
        self.loop_time = LoopBudget(share if scale else None)
        self.bytes_under_way = ByteBudget(self.allowance(BYTES_UNDER_WAY))

    @property
    def key_name(self) -> str | None:
        return self.name if self.kind == "key" else None

    def allowance(self, usual: float) -> float:
        """A limit that grows with the scale, but that any client needs in full."""
        return usual * max(1, self.scale) if self.scale else math.inf


class Clients:
    def __init__(self, multiplier: float) -> None:
        self._multiplier = multiplier
        # A client lasts while anything refers to it, and the cache keeps its debt a while longer.
        self._alive: WeakValueDictionary[tuple[Kind, str, float], Client] = WeakValueDictionary()
        self._get = lru_cache(maxsize=_CLIENTS_CACHED)(self._find_or_add)
        self._keys_seen: OrderedDict[str, tuple[float, float]] = OrderedDict()  # scale, and until

    def by_address(self, address: str) -> Client:
        return self._get("address", client_at(address), 1)

    def by_key(self, key: ApiKey, address: str) -> Client:
        name = client_at(address)
        self._keys_seen.pop(name, None)
        self._keys_seen[name] = key.scale, monotonic() + _KEY_MEMORY_SECONDS
        if len(self._keys_seen) > _CLIENTS_CACHED:
            self._keys_seen.popitem(last=False)
        return self._get("key", key.name, key.scale)

    def peer(self, address: str) -> Client:
        """Has the scale of a key that the address lately showed, so that its pool can connect."""
        name = client_at(address)
        scale, until = self._keys_seen.get(name, (1, 0))
        return self._get("peer", name, scale if until > monotonic() else 1)

    def _find_or_add(self, kind: Kind, name: str, scale: float) -> Client:
        client = Client(kind, name, scale * self._multiplier)
        return self._alive.setdefault((kind, name, scale), client)
