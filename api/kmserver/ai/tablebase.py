"""Opens the tablebase that the settings name."""

import logging

from kmcore import Tablebase, TablebaseError
from kmserver.telemetry import metrics

_log = logging.getLogger("kmserver")


def open_tablebase(folder: str, cache_mb: int) -> Tablebase | None:
    """One that can't be used costs only a warning, since search answers every call without it."""
    tablebase = None
    if folder:
        try:
            tablebase = Tablebase(folder, cache_mb)
        except TablebaseError as error:
            _log.warning("%s. Hard will search alone.", error)
        else:
            _log.info("The tablebase in %s has up to %d pieces a side.", folder, tablebase.pieces)
    metrics.TABLEBASE_PIECES.set_function(
        lambda: tablebase.pieces if tablebase and not tablebase.damaged else 0
    )
    return tablebase
