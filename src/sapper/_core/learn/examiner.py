"""Finds the positions in which a guess is weighed, and shows `training/` their candidates."""

from typing import Any

import cython
import numpy as np
from cython import double as f64
from cython import int as i32
from cython import ulonglong as u64
from cython.cimports.libc.string import memcpy
from cython.cimports.sapper._core.base.terms import OPEN
from cython.cimports.sapper._core.search.lookahead import LONG_LIST
from cython.cimports.sapper._core.search.score_terms import SHARE_ROOT, TERMS

from sapper._core.base.buffers import floats
from sapper._core.base.stack import Stack
from sapper._core.deal.board_source import BoardSource
from sapper._core.learn.playout import Playout
from sapper._core.search.encoder import Encoder
from sapper._core.search.fitted import LONG_LIST_MARGIN, FittedLookahead
from sapper._core.search.settings import SearchSettings


class Examiner(FittedLookahead):
    """Weighs the whole long list, and writes down the terms in place of correcting by them."""

    def __init__(self, game: Playout) -> None:
        settings = SearchSettings(candidates=LONG_LIST, margin=LONG_LIST_MARGIN)
        FittedLookahead.__init__(self, game.player.counter, settings)
        self.game = game
        self.thorough = True
        self.number_terms = floats(9 * self.width, TERMS, kind="float32")
        self.number_parts = floats(9 * self.width)
        self.owners = Stack()

    def encoder(self) -> Encoder:
        """For a search of the position that `candidates` has taken up."""
        return Encoder(self.summary)

    def positions(
        self, source: BoardSource, seed: u64, game: i32, start: i32
    ) -> list[tuple[bytes, float]]:
        """Of a game that is never lost: the clues of each, and the chance of getting so far."""
        found = []
        self.game.begin(source, seed, game, start)
        while not self.game.over:
            states = self.known.grid.inside(self.known.state).astype(np.int8)
            found.append((np.maximum(states - OPEN, -1).tobytes(), self.game.survival))
            self.game.survive(self.game.player.weighed_guess())
            self.game.settle()
        return found

    def candidates(self, clues: bytes, total: i32) -> dict[str, Any] | None:
        """Takes up such a position and weighs it. None if a coming 50/50 settles the move.

        Each number that a candidate can show has its `terms`, its `part` of the hand-set score,
        and the candidate as its `owner`.
        """
        self.known.load_bytes(clues, total)
        self.game.player.settle()
        self.shortlist()
        if self.weigh_patterns() >= 0:
            return None
        self.correcting = True
        self.owners.size = 0
        self.read_candidates()
        index: i32
        for index in range(self.count):
            self.weigh(index, 0)
        return {
            "cells": np.array(self.cells[: self.count]),
            "safeties": np.array(self.safeties[: self.count]),
            "promise": np.array(self.promise[: self.count]),
            "scores": np.array(self.scores[: self.count]),
            "own_terms": np.array(self.terms[: self.count, :SHARE_ROOT]),
            "terms": np.array(self.number_terms[: self.owners.size]),
            "parts": np.array(self.number_parts[: self.owners.size]),
            "owners": self.owners.array(),
        }

    def correct(self, candidate: i32, share: f64, rating: f64) -> f64:
        row: cython.p_float = cython.address(self.number_terms[self.owners.size, 0])
        memcpy(row, cython.address(self.terms[candidate, 0]), 4 * TERMS)
        self.number_parts[self.owners.size] = share * rating
        self.owners.push(candidate)
        return rating
