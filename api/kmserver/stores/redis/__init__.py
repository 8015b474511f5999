"""The Redis store: a single server, Sentinel or Cluster."""

from kmserver.stores.redis.store import RedisStore

__all__ = ["RedisStore"]
