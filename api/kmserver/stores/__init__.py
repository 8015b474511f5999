"""Where rooms are kept. A store knows them only as bytes with a lifetime."""

from kmserver.stores.store import Listener, Store, StoreError, Swapped, store_deadline

__all__ = ["Listener", "Store", "StoreError", "Swapped", "store_deadline"]
