"""Replies, and every failure as JSON of one shape: `error` is its kind, and `message` its cause."""

import logging
from typing import NamedTuple

from sapper.errors import BudgetExceeded, FormatError, ImpossiblePosition, SapperError

Json = dict[str, object]


class Reply(NamedTuple):
    """An HTTP status, and a body that `json.dumps` takes as it is."""

    status: int
    body: Json


class Refusal(Exception):
    """A failure with a reply of its own. A caller's watcher raises one to stop the work.

    It is no `SapperError`, since the library may catch those in order to try something cheaper.
    """

    def __init__(self, status: int, error: str, message: str, **details: object) -> None:
        super().__init__(message)
        self.reply = Reply(status, {"error": error, "message": message, **details})


def reply_to(error: Exception) -> Reply:
    if isinstance(error, Refusal):
        return error.reply
    kind = type(error).__name__
    if not isinstance(error, SapperError):
        logging.getLogger("sapper").error("A request failed.", exc_info=error)
        message = f"the server failed with {kind}: its terminal has the details"
        return Reply(500, {"error": "ServerError", "message": message})
    body: Json = {"error": kind, "message": str(error)}
    if isinstance(error, ImpossiblePosition):
        body |= {"clues": error.clues, "uses_total": error.uses_total}
        body["fits_cut_off"] = error.fits_cut_off
    elif isinstance(error, FormatError) and error.symbols:
        body["symbols"] = error.symbols
    elif isinstance(error, BudgetExceeded):
        body |= {"safe": error.safe, "mines": error.mines}
    return Reply(422, body)
