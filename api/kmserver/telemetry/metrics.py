"""What /metrics shows. Labels' values come from our code or the settings, so they stay few."""

from importlib.metadata import version
from platform import python_version

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    disable_created_metrics,
)

disable_created_metrics()  # type: ignore[no-untyped-call]
REGISTRY = CollectorRegistry()
ProcessCollector(registry=REGISTRY)

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 1.5, 2.5, 5, 10, 30)


def _counter(name: str, meaning: str, *labels: str) -> Counter:
    return Counter(name, meaning, labels, "kmcore", registry=REGISTRY)


def _gauge(name: str, meaning: str, *labels: str) -> Gauge:
    return Gauge(name, meaning, labels, "kmcore", registry=REGISTRY)


def _histogram(name: str, meaning: str, *labels: str) -> Histogram:
    return Histogram(name, meaning, labels, "kmcore", registry=REGISTRY, buckets=_SECONDS)


_build = _gauge("build_info", "Always 1. Its labels say what is running.", "version", "python")
_build.labels(version("kmcore"), python_version()).set(1)

CALLS = _counter("calls", "Calls, by how they ended.", "operation", "transport", "code")
CALL_SECONDS = _histogram("call_seconds", "How long the calls that succeeded took.", "operation")
LATENCY = _histogram("latency_seconds", "The same, by what they waited for.", "operation", "kind")
API_KEY_CALLS = _counter("api_key_calls", "Calls made with an API key.", "key", "code")

_searches = _counter("searches", "Searches, by how they ended.", "outcome")
SEARCHES = {name: _searches.labels(name) for name in ("full", "degraded", "shed", "cancelled")}
SEARCH_NODES = _counter("search_nodes", "Positions searched.")
SEARCH_WAIT = _histogram("search_wait_seconds", "How long searches waited for a thread.")
SEARCH_QUEUE = _gauge("search_queue_depth", "Searches waiting for a thread.")
SEARCHES_RUNNING = _gauge("searches_running", "Searches on a thread.")
SEARCH_THREADS = _gauge("search_threads", "Threads for searches.")
TABLEBASE_PIECES = _gauge("tablebase_pieces", "The tablebase's pieces a side; 0 if none is in use.")

_streams = _gauge("streams", "Open streams and long polls.", "role")
STREAMS = {role: _streams.labels(role) for role in ("seat", "poll", "spectator")}
WEBSOCKETS = _gauge("websockets", "Open WebSockets.")

ROOMS_CREATED = _counter("rooms_created", "Rooms made.", "game", "mode")
GAMES_ENDED = _counter("games_ended", "Games that ended in a room.", "game", "reason")

CONNECTIONS = _gauge("connections", "Open connections.")
CONNECTIONS_CUT = _counter("connections_cut", "Connections that a limit closed.", "reason")
THROTTLED_SECONDS = _counter("throttled_seconds", "Time that clients waited for their budgets.")
LOOP_LAG = _histogram("event_loop_lag_seconds", "How late the event loop ran a timer.")

_store_seconds = _histogram("store_seconds", "How long calls to the room store took.", "command")
STORE_SECONDS = {name: _store_seconds.labels(name) for name in ("load", "compare_and_set", "lobby")}
STORE_MEMORY = _gauge("store_memory_ratio", "The fullest Redis master's used_memory / maxmemory.")
STORE_ERRORS = _counter("store_errors", "Failed calls and connections to the room store.")
LOG_LINES_DROPPED = _counter("log_lines_dropped", "Lines lost because nothing read the log.")
