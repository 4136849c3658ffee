"""Builds the page as a folder that any static host can serve."""

import argparse
import sys
from pathlib import Path

from static_site.assembly import DEFAULT_FOLDER, build
from static_site.steps import BuildError

if __name__ == "__main__":
    parser = argparse.ArgumentParser("python3 run.py site", description=__doc__)
    parser.add_argument(
        "folder", nargs="?", type=Path, default=DEFAULT_FOLDER, help="the default is dist/site"
    )
    folder = parser.parse_args().folder
    try:
        build(folder)
    except (BuildError, OSError) as error:
        sys.exit(f"The site was not built: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    print(f"The site is in {folder}. To try it:\n  python3 -m http.server -b 127.0.0.1 -d {folder}")
