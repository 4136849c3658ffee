"""The page's routes as plain functions, for a server or a browser to call: see docs/routes.md.

`answer` holds every limit but those on time and on work at once, which are the caller's to keep.

To add a route, write a function that returns a dictionary, and list it in `routing.py`. Its
parameters are the request's keys, and `requests.py` checks them by their annotations.
"""

from sapper._service import limits
from sapper._service.file_routes import read_pixels
from sapper._service.refusals import Refusal, Reply, reply_to
from sapper._service.routing import METHODS, answer, is_quick

__all__ = ["METHODS", "Refusal", "Reply", "answer", "is_quick", "limits", "read_pixels", "reply_to"]
