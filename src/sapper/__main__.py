"""`python -m sapper`."""

import sys

from sapper.cli import main

if __name__ == "__main__":
    sys.exit(main())
