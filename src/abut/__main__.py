"""`python -m abut` is the `abut` command."""

import sys

from abut._cli import main

if __name__ == "__main__":
    sys.exit(main())
