"""Another name for `python -m tools.morris.tune`."""

from tools.morris.tune import main

if __name__ == "__main__":
    main()
