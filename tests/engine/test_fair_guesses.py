"""Sampling, games from a position, and the rules that move mines, against the brute force."""

import copy
import math
import pickle
import random
from collections import Counter

import brute
import numpy as np
import pytest
from hypothesis import given, settings
from support import lattice, small_positions, stuck_positions

import sapper
from sapper import Action, Board, Game, Position
from sapper.solver import _judge

# The frontier holds two mines or three, which the cells beyond it weigh differently.
UNEVEN = Position.parse("?1?2????\n????????", mines=4)
# A 50/50 in the first column, a mine at (0, 2), and two safe cells.
FIFTY_FIFTY = Position.parse("?2?1???\n?211???", mines=3)


def mines_of(board):
    return frozenset(map(tuple, np.argwhere(board.mines).tolist()))


def assert_uniform(boards, layouts):
    seen = Counter(map(mines_of, boards))
    assert set(seen) == set(layouts)
    expected, freedom = seen.total() / len(seen), len(seen) - 1
    chi_square = sum((count - expected) ** 2 / expected for count in seen.values())
    assert chi_square < freedom + 4 * math.sqrt(2 * freedom)


def played(position, seed, rule, cell):
    game = Game.from_position(position, seed, guessing=rule)
    game.open(cell)
    return game


def rough_game(seed, rule):
    """Mostly sound play, with flags, chords and some needless guesses."""
    game, luck = Game("9x6/13", seed=seed, guessing=rule), random.Random(seed)
    game.open((0, 0))
    while game.status == "playing":
        before, found = game.position, sapper.analyze(game.position)
        unknown = [c for c in brute.covered_cells(before) if c not in found.mines]
        cell = luck.choice(found.safe if found.safe and luck.random() < 0.9 else unknown)
        if found.mines:
            game.flag(luck.choice(found.mines))
        game.chord((luck.randrange(6), luck.randrange(9)))
        game.open(cell)
        assert (game.board.numbers == before.clues)[~before.covered].all()
        assert game.board.spec == game.spec
    return game


def test_a_sample_is_uniform_over_the_layouts_that_fit():
    assert_uniform((sapper.sample(UNEVEN, seed) for seed in range(3000)), brute.layouts(UNEVEN))


@given(small_positions(most_covered=9))
@settings(max_examples=60)
def test_a_sample_fits_and_a_game_starts_in_the_very_position(position):
    assert mines_of(sapper.sample(position, seed=1)) in brute.layouts(position)
    game = Game.from_position(position, seed=1)
    assert (game.position, game.board) == (position, sapper.sample(position, seed=1))


def test_samples_of_a_real_position_have_its_probabilities():
    position = stuck_positions("expert", 4)[-1]
    share = np.mean([sapper.sample(position, seed).mines for seed in range(1000)], axis=0)
    assert np.nanmax(abs(share - sapper.analyze(position).mine_probability)) < 0.065


def test_flags_count_only_when_trusted():
    position = Position.parse("F?\n??", mines=1)
    assert not all(sapper.sample(position, seed).mines[0, 0] for seed in range(9))
    assert all(sapper.sample(position, seed, trust_flags=True).mines[0, 0] for seed in range(9))
    assert Game.from_position(position).position.flags == ((0, 0),)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: sapper.sample(Position.parse("1?")), sapper.InvalidSpec, "total"),
        (lambda: sapper.sample(Position.parse("1?", 2)), sapper.ImpossiblePosition, "no layout"),
        (lambda: Game.from_position("1?"), sapper.InvalidSpec, "expected a Position"),
        (lambda: Game("beginner", guessing="kind"), sapper.InvalidSpec, "luck, fair, strict"),
        (
            lambda: Game.from_position(Position.parse("1??", 1), board=Board.parse("..*")),
            sapper.InvalidSpec,
            r"1 at \(0, 0\)",
        ),
        (lambda: Game.from_position(UNEVEN, board=Board.parse(".*")), sapper.InvalidSpec, "2x1/1"),
    ],
)
def test_bad_arguments_are_named(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def never_settled(position, cell):
    """Half of the layouts have a mine there, and a swap that no other cell sees takes it away."""
    layouts = brute.layouts(position)
    cells = [(r, c) for r in range(position.height) for c in range(position.width)]

    def look_alike(one, other):
        around = (set(brute.neighbours(c, position.width, position.height)) for c in cells)
        pairs = zip(cells, around, strict=True)
        return all(
            len(near & one) == len(near & other) for c, near in pairs if c not in one | other
        )

    return all(
        any((cell in a) != (cell in b) and look_alike(a, b) for b in layouts) for a in layouts
    )


@given(small_positions(most_covered=7))
@settings(max_examples=60)
def test_each_rule_against_the_brute_force(position):
    chances = brute.probabilities(position)
    forced = 0 not in chances.values()
    for cell, chance in chances.items() if set(chances.values()) != {1} else ():
        by_luck, fair, strict = (
            played(position, 3, rule, cell).status != "lost" for rule in sapper.GUESSING_RULES
        )
        if forced or chance in (0, 1):
            assert fair == strict == (chance < 1)
        elif strict:
            assert fair and never_settled(position, cell)
        else:
            assert fair == by_luck


def test_a_fifty_fifty_may_be_guessed_while_other_cells_are_safe():
    assert sapper.analyze(FIFTY_FIFTY).safe
    for seed in range(6):
        for rule in "fair", "strict":
            assert played(FIFTY_FIFTY, seed, rule, (seed % 2, 0)).status == "playing"
        assert played(FIFTY_FIFTY, seed, "strict", (0, 5)).exploded == (0, 5)


def test_the_layout_after_a_move_is_uniform():
    after = (played(UNEVEN, seed, "fair", (1, 4)).board for seed in range(2000))
    assert_uniform(after, [mines for mines in brute.layouts(UNEVEN) if (1, 4) not in mines])
    after = (played(FIFTY_FIFTY, seed, "strict", (0, 5)).board for seed in range(200))
    assert_uniform(after, [mines for mines in brute.layouts(FIFTY_FIFTY) if (0, 5) in mines])


def test_a_chord_is_one_guess():
    for seed in range(10):
        game = Game.from_position(Position.parse("1F??\n????", 3), seed, guessing="strict")
        assert game.chord((0, 0)) == "playing"


def test_the_layout_stands_where_it_is_too_hard_to_count(monkeypatch):
    monkeypatch.setattr(_judge, "ANALYSIS_BUDGET", 1000)
    monkeypatch.setattr(_judge, "PLAYER_BUDGET", 1000)
    position = lattice(11, 11)
    board = sapper.sample(position, seed=1)
    chances = sapper.analyze(position).mine_probability
    for mined in True, False:
        cell = tuple(np.argwhere((abs(chances - 0.5) < 0.4) & (board.mines == mined))[0])
        game = Game.from_position(position, board=board, guessing="strict")
        assert (game.open(cell) == "lost", game.board) == (mined, board)


@pytest.mark.parametrize("rule", ["fair", "strict"])
def test_a_game_repeats_from_either_board_and_replays_on_the_last(rule):
    games = [rough_game(seed, rule) for seed in range(12)]
    assert sum(game.board != game.first_board for game in games) > 3
    assert any(game.exploded for game in games)
    for game in games:
        twins = [Game(game.spec, seed=game.seed, guessing=rule)]
        twins += [
            Game.from_board(b, game.seed, guessing=rule) for b in (game.first_board, game.board)
        ]
        replay = game.replay
        for count, action in enumerate(game.history, start=1):
            for twin in twins:
                twin.play(action)
                assert twin.position == replay.position_after(count)
            if count == 9:
                twins += [copy.copy(twins[0]), pickle.loads(pickle.dumps(twins[1]))]
        assert {(twin.board, twin.exploded) for twin in twins} == {(game.board, replay.exploded)}


def test_an_interrupted_move_leaves_the_mines_where_they_were(monkeypatch):
    board = sapper.sample(UNEVEN, seed=1)
    game, mine = Game.from_position(UNEVEN, 1, guessing="fair"), min(mines_of(board))
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(type(game._playfield), "apply", lambda *_: 1 / 0)
        game.open(mine)
    assert (game.board, game.position, game.history) == (board, UNEVEN, ())
    assert game.open(mine) == "playing"


def test_a_game_from_a_position_replays_from_there():
    game = played(UNEVEN, 1, "fair", (1, 4))
    assert (game.replay.position_after(0), game.replay.position_after(1)) == (UNEVEN, game.position)
    assert game.replay.actions == (Action("open", (1, 4)),)
    almost = Game.from_position(Position.parse("01??", 1))
    almost.open((0, 3))
    assert (almost.replay.statistics.bbbv, almost.replay.statistics.bbbv_solved) == (1, 1)


@pytest.mark.parametrize(("rule", "games"), [("fair", 1000), ("strict", 20)])
def test_a_player_that_never_guesses_needlessly_wins_every_expert_game(rule, games):
    moved = 0
    for seed in range(games):
        game = Game("expert", seed=seed, guessing=rule)
        game.open((0, 0))
        while game.status == "playing":
            position = game.position
            cells = sapper.deduce(position, "single").safe or sapper.analyze(position).safe
            for cell in cells or [sapper.best_move(position, "safest").cell]:
                game.open(cell)
        assert game.status == "won", seed
        moved += game.board != game.first_board
    assert moved > games / 3
