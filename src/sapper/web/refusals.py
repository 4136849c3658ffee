"""Every failure as JSON of one shape: `error` names its kind, and `message` its cause."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from sapper.errors import BudgetExceeded, ImpossiblePosition, SapperError

_KINDS = {404: "NotFound", 405: "MethodNotAllowed", 413: "TooLarge", 503: "Stopping"}


def refusal(status: int, error: str, message: str, **details: object) -> JSONResponse:
    return JSONResponse({"error": error, "message": message, **details}, status)


def explain_failures(app: FastAPI) -> None:
    @app.exception_handler(SapperError)
    async def library_error(_: Request, error: SapperError) -> JSONResponse:
        details: dict[str, object] = {}
        if isinstance(error, ImpossiblePosition):
            details = {"clues": error.clues, "uses_total": error.uses_total}
        elif isinstance(error, BudgetExceeded):
            details = {"safe": error.safe, "mines": error.mines}
        return refusal(422, type(error).__name__, str(error), **details)

    @app.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"]))
        return refusal(400, "BadRequest", f"{field}: {first['msg']}")

    @app.exception_handler(HTTPException)
    async def http_error(_: Request, error: HTTPException) -> JSONResponse:
        kind = _KINDS.get(error.status_code, "BadRequest")
        return refusal(error.status_code, kind, error.detail)

    @app.exception_handler(Exception)
    async def bug(_: Request, error: Exception) -> JSONResponse:
        message = f"the server failed with {type(error).__name__}: its terminal has the details"
        return refusal(500, "ServerError", message)
