"""`python -m sapper`."""

import sys

from sapper.cli import script

if __name__ == "__main__":
    sys.exit(script())
