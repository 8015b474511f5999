"""Solves a board of dots and boxes and writes its opening book.

The default board takes about 15 GB of memory.
"""

import argparse
import os
from pathlib import Path

from rich.progress import MofNCompleteColumn, Progress

from kmcore.dots.book.border_classes import BorderClasses
from kmcore.dots.book.file import encode_book
from kmcore.dots.book.probe import RESIDUAL_BITS
from kmcore.dots.book.retrograde import solve_board


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m kmcore.dots.book", description=__doc__)
    parser.add_argument("output", type=Path, help="the book file to write")
    parser.add_argument("--rows", type=int, default=4)
    parser.add_argument("--cols", type=int, default=4)
    parser.add_argument("--depth", type=int, default=9, help="of whole plies (default: 9)")
    parser.add_argument("--threads", type=int, default=os.cpu_count() or 1)
    args = parser.parse_args()
    rows, cols, depth = args.rows, args.cols, args.depth
    try:
        classes = BorderClasses(rows, cols)
    except (ValueError, OverflowError) as error:
        parser.error(str(error))
    edges = 2 * rows * cols + rows + cols
    if not 0 <= depth <= edges or args.threads < 1:
        parser.error(f"--depth must be 0 to {edges}, and --threads 1 or more")
    if not os.access(args.output.parent, os.W_OK) or args.output.is_dir():
        parser.error(f"{args.output} can't be written")

    plies = depth + len(RESIDUAL_BITS)
    with Progress(*Progress.get_default_columns(), MofNCompleteColumn()) as progress:
        task = progress.add_task("Solving border classes", total=len(classes.borders))
        values = solve_board(classes, plies, args.threads, lambda: progress.advance(task))
    # An old book stays whole until the new one is.
    draft = args.output.with_name(args.output.name + ".part")
    size = draft.write_bytes(encode_book(rows, cols, depth, values))
    draft.replace(args.output)
    print(f"The first player's margin is {2 * values[0] - rows * cols:+}.")
    print(f"Wrote {len(values):,} positions in {size:,} bytes to {args.output}.")


if __name__ == "__main__":
    main()
