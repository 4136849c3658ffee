"""The routes that take a stored game, and the one that says what a game may be."""

from dataclasses import asdict

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

import sapper
from sapper.dealing import DIFFICULTIES, GENERATORS
from sapper.players import DEFAULT_PLAYER, PLAYERS
from sapper.spec import LEVELS
from sapper.web import limits
from sapper.web.file_routes import FORMATS_FOR
from sapper.web.games import StoredGame, Tables
from sapper.web.work import Json, checked, think

router = APIRouter()


class Turn(BaseModel):
    game: StoredGame
    moves: list[str] = []


class Finished(BaseModel):
    game: StoredGame
    player: str = DEFAULT_PLAYER


@router.get("/about")
async def about() -> Json:
    return {
        "version": sapper.__version__,
        "levels": {name: str(sapper.Spec.parse(name)) for name in LEVELS},
        "generators": list(GENERATORS),
        "difficulties": DIFFICULTIES,
        "players": list(PLAYERS),
        "default_player": DEFAULT_PLAYER,
        "formats": FORMATS_FOR,
        "limits": {
            "side": limits.SIDE,
            "request_bytes": limits.REQUEST_BYTES,
            "lines": limits.LINES,
            "moves": limits.MOVES,
            "seconds": limits.SECONDS,
        },
    }


@router.post("/play")
async def play(request: Request, turn: Turn) -> Response:
    tables: Tables = request.app.state.tables

    def job() -> Json:
        with tables.borrow(turn.game) as table:
            for move in checked(turn.moves):
                table.play(move)
            return table.view()

    must_search = turn.game.generator == "no-guess" and not turn.game.board and bool(turn.moves)
    return await think(request, job, quick=not must_search)


@router.post("/review")
async def review(request: Request, finished: Finished) -> Response:
    tables: Tables = request.app.state.tables

    def job() -> Json:
        with tables.borrow(finished.game) as table:
            if table.game.board is None:
                raise sapper.IllegalMove("there is nothing to review before the first click")
            board, clicks = table.game.board, table.clicks()
        judged = sapper.review(board, (cell for _, cell in checked(clicks)), finished.player)
        return {"moves": [asdict(move) | {"after": clicks[move.index][0]} for move in judged]}

    return await think(request, job)
