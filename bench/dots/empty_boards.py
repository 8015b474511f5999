"""Proves the published values of empty boards by search alone."""

from bench.dots.solve import solve
from kmcore import Dots
from kmcore.dots.search.base_kernel import TranspositionTable

SIZE_BITS = 30  # 1 GiB, for the sake of 3x5

# The first player's margin, from David Wilson's analysis.
PUBLISHED = {(1, 2): 0, (1, 5): -1, (2, 2): 2, (2, 3): -2, (3, 3): -3, (3, 5): -1}


def main() -> None:
    print("boxes published proven         nodes seconds")
    for (rows, cols), published in PUBLISHED.items():
        margin, nodes, seconds = solve(Dots(rows=rows, cols=cols), TranspositionTable(SIZE_BITS))
        print(f"{rows:>3}x{cols} {published:>9} {margin:>6} {nodes:>13,} {seconds:>7.2f}")
        if margin != published:
            raise SystemExit("the proof disagrees with the published value")


if __name__ == "__main__":
    main()
