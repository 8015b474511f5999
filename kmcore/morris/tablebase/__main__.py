"""Solves classic Morris, and writes its tablebase to a folder.

Run it again to resume a build that was stopped, or to check a folder and mend it.
"""

import argparse
import signal
import sys
from pathlib import Path

from rich.progress import Progress

from kmcore.morris.tablebase.errors import TablebaseError
from kmcore.morris.tablebase.solver.build import build
from kmcore.morris.tablebase.solver.progress import ProgressBar
from kmcore.morris.tablebase.storage.tables import MAX_PIECES, MIN_PIECES, list_tables
from kmcore.resources import usable_cores

_MAX_THREADS = 1024
_INTERRUPTED = 130  # as shells report it


def main() -> None:
    args = _read_arguments()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with Progress() as progress:
            build(args.folder, args.pieces, args.threads, ProgressBar(progress))
    except KeyboardInterrupt:
        print("Stopped. The same command goes on from the last finished table.", file=sys.stderr)
        sys.exit(_INTERRUPTED)
    except (TablebaseError, OSError, MemoryError) as error:
        sys.exit(f"Can't build a tablebase in {args.folder}: {error}")
    size = sum((args.folder / table.name).stat().st_size for table in list_tables(args.pieces))
    print(f"The tablebase in {args.folder} is whole: {size / 1e6:,.1f} MB.")


def _read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m kmcore.morris.tablebase", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "--pieces",
        type=int,
        choices=range(MIN_PIECES, MAX_PIECES + 1),
        default=MAX_PIECES,
        help="the most that a side has, on the board and in hand (default: all)",
    )
    parser.add_argument(
        "--threads", type=int, default=usable_cores(), help="(default: the usable cores)"
    )
    args = parser.parse_args()
    if not 1 <= args.threads <= _MAX_THREADS:
        parser.error(f"--threads must be 1 to {_MAX_THREADS}")
    return args


if __name__ == "__main__":
    main()
