"""The front end that Pyodide runs, for the static site and for sapper.js: see docs/site.md."""

from sapper._browser.library import call
from sapper._browser.worker import known_replies, serve

__all__ = ["call", "known_replies", "serve"]
