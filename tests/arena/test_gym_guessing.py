"""The environments' `guessing=` and `is_success`."""

import gymnasium
import numpy as np
import pytest

import sapper
import sapper.gym

NAME, SPEC = "sapper/Minesweeper-v0", "6x4/6"


@pytest.mark.parametrize("rule", sapper.GUESSING_RULES)
def test_an_episode_goes_as_a_game_with_that_rule_does(rule):
    env = gymnasium.make(NAME, board=SPEC, guessing=rule, show_mines=True)
    random, endings, moved = np.random.default_rng(1), set(), False
    for seed in range(60):
        game, (_, info) = sapper.Game(SPEC, seed=seed, guessing=rule), env.reset(seed=seed)
        while game.status == "playing":
            assert info["is_success"] is False
            cell = divmod(int(random.integers(24)), 6)
            if game.history and random.random() < 0.8:
                cell = sapper.best_move(game.position, "safest").cell
            status = game.open(cell)
            clues, _, ended, _, info = env.step(cell[0] * 6 + cell[1])
            assert (clues == game.position.clues).all() and (
                info["mines"] == game.board.mines
            ).all()
            assert (ended, info["is_success"]) == (status != "playing", status == "won")
        endings.add(status)
        moved |= game.board != game.first_board
    assert endings == {"won", "lost"} and moved == (rule != "luck")


@pytest.mark.parametrize("rule", ["fair", "strict"])
def test_whoever_takes_the_least_risk_wins_every_episode(rule):
    envs = gymnasium.make_vec(NAME, 16, board=SPEC, guessing=rule, probabilities=True)
    (_, info), wins = envs.reset(seed=1), 0
    for _ in range(60):
        risks = np.where(info["action_mask"], info["mine_probability"].reshape(16, -1), 2)
        _, rewards, ended, _, info = envs.step(risks.argmin(axis=1))
        assert (info["is_success"] == ended).all() and (rewards == ended).all()
        wins += ended.sum()
    assert wins > 32


def test_an_unknown_rule_is_refused():
    with pytest.raises(sapper.InvalidSpec, match="guessing rule"):
        gymnasium.make(NAME, guessing="kind")
