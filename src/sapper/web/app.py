"""The application: the routes and the page's files, behind the guard."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from sapper.web import file_routes, game_routes, position_routes
from sapper.web.games import Tables
from sapper.web.guard import Guard
from sapper.web.refusals import explain_failures
from sapper.web.work import Workers


def create_app(host: str, workers: Workers) -> FastAPI:
    # FastAPI's own documentation pages would load scripts from the network.
    app = FastAPI(openapi_url=None)
    app.state.workers = workers
    app.state.tables = Tables()
    for module in (game_routes, position_routes, file_routes):
        app.include_router(module.router, prefix="/api/v1")
    # Some Windows registries call .js plain text, which a browser will not run as a module.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    explain_failures(app)
    app.add_middleware(Guard, host=host)
    return app
