from ._advice import Advice, Candidate, advice_to_open, best_move
from ._analysis import Analysis, analyze, has_own_total
from ._deduction import (
    Deduction,
    borrow_for,
    deduce,
    prove,
    require_exact,
    require_position,
)
from ._judge import BatchJudge, Guesses, Judge, Judgement, Verdict, judge_move
from ._players import DEFAULT_PLAYER, PLAYERS, player_name
from ._probabilities import probabilities
from ._ranking import RankedMove, rank_moves, think
from ._whole_games import (
    UNPROVEN,
    Move,
    Solution,
    checked_start,
    first_click,
    safe_start,
    solve,
    solved_by,
    start_of_run,
)
from ._win_chance import WinChance, checked_effort, checked_seed, risks_in, win_chance

__all__ = [
    "DEFAULT_PLAYER",
    "PLAYERS",
    "UNPROVEN",
    "Advice",
    "Analysis",
    "BatchJudge",
    "Candidate",
    "Deduction",
    "Guesses",
    "Judge",
    "Judgement",
    "Move",
    "RankedMove",
    "Solution",
    "Verdict",
    "WinChance",
    "advice_to_open",
    "analyze",
    "best_move",
    "borrow_for",
    "checked_effort",
    "checked_seed",
    "checked_start",
    "deduce",
    "first_click",
    "has_own_total",
    "judge_move",
    "player_name",
    "probabilities",
    "prove",
    "rank_moves",
    "require_exact",
    "require_position",
    "risks_in",
    "safe_start",
    "solve",
    "solved_by",
    "start_of_run",
    "think",
    "win_chance",
]
