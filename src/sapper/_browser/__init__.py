"""The front end that Pyodide runs, for the static site and for sapper.js: see docs/site.md."""

from sapper._browser.library import call
from sapper._browser.worker import is_picture, read_picture, serve

__all__ = ["call", "is_picture", "read_picture", "serve"]
