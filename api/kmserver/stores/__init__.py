"""Where rooms are kept. A store knows them only as bytes with a lifetime."""

from kmserver.stores.lobby import Claim, LobbyIndex
from kmserver.stores.store import CasResult, Listener, Store, StoreError, store_deadline

__all__ = ["CasResult", "Claim", "Listener", "LobbyIndex", "Store", "StoreError", "store_deadline"]
