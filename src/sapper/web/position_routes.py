"""The routes that ask the engine about a position. None of them is ever shown a board."""

from dataclasses import asdict

import numpy as np
from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

import sapper
from sapper.players import DEFAULT_PLAYER
from sapper.web import limits
from sapper.web.work import Json, think

router = APIRouter()


def parse_position(text: str) -> sapper.Position:
    position = sapper.Position.parse(text)
    limits.check_size(position.width, position.height)
    return position


class Question(BaseModel):
    position: str


class AnalysisQuestion(Question):
    trust_flags: bool = False


class AdviceQuestion(AnalysisQuestion):
    player: str = DEFAULT_PLAYER
    generator: str | None = None


class CellQuestion(AnalysisQuestion):
    cell: tuple[int, int]


@router.post("/analyze")
async def analyze(request: Request, asked: AnalysisQuestion) -> Response:
    def job() -> Json:
        position = parse_position(asked.position)
        found = sapper.analyze(position, trust_flags=asked.trust_flags)
        chances = found.mine_probability
        if chances is not None:
            chances = np.where(position.covered, chances, np.array(None))
        return {
            "safe": found.safe,
            "mines": found.mines,
            "wrong_flags": found.wrong_flags,
            "undecided": int(position.covered.sum()) - len(found.safe) - len(found.mines),
            "mine_probability": None if chances is None else chances.tolist(),
        }

    return await think(request, job)


@router.post("/advise")
async def advise(request: Request, asked: AdviceQuestion) -> Response:
    def job() -> Json:
        advice = sapper.best_move(
            parse_position(asked.position),
            asked.player,
            trust_flags=asked.trust_flags,
            generator=asked.generator,
        )
        return asdict(advice)

    return await think(request, job)


@router.post("/hint")
async def hint(request: Request, asked: Question) -> Response:
    def job() -> Json:
        return asdict(sapper.hint(parse_position(asked.position), skip_flagged=True))

    return await think(request, job)


@router.post("/explain")
async def explain(request: Request, asked: CellQuestion) -> Response:
    def job() -> Json:
        position = parse_position(asked.position)
        steps = sapper.explain(position, asked.cell, trust_flags=asked.trust_flags)
        return {"steps": [asdict(step) for step in steps]}

    return await think(request, job)
