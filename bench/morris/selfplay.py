"""Another name for `python -m tools.morris.selfplay`, whose `--vary` measures parameters."""

from tools.morris.selfplay import main

if __name__ == "__main__":
    main()
