"""Reviews a game: its guesses, its pauses and its statistics."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from datetime import datetime
from typing import get_args, overload

from sapper._base import Cell, brief, watched, watcher
from sapper._bridge import Playfield
from sapper.action import Action
from sapper.board import Board
from sapper.boards import fewest_clicks, grade
from sapper.coach._habits import Habits, HabitWatcher
from sapper.coach._moves import ReviewedMove, Reviewer
from sapper.coach._pauses import Pause, longest_pauses
from sapper.coach._records import GameRecord
from sapper.errors import BudgetExceeded, InvalidSpec
from sapper.replay import STANDARD, Replay, Result, Statistics, mode_in_words
from sapper.solver import DEFAULT_PLAYER, Move, Verdict, checked_effort, player_name
from sapper.spec import Spec


@dataclass(frozen=True)
class Review(Sequence[ReviewedMove]):
    """The review of a replay. It is also the sequence of its `moves`.

    `needs_guess` says whether the board, from the player's `start`, takes a guess however well it
    is played; None if there was no safe start, or the board is too hard to count. `verdicts`
    counts the moves by verdict. `fewest_clicks` is the length of the shortest win found, `pauses`
    are the longest, the longest first, and `text` sums up the game in a few sentences.
    A game that began in a position has no `start`, `needs_guess` or `fewest_clicks`.
    """

    spec: Spec
    start: Cell | None
    player: str | None
    result: Result
    needs_guess: bool | None
    verdicts: dict[Verdict, int]
    statistics: Statistics
    fewest_clicks: int | None
    pauses: tuple[Pause, ...]
    moves: tuple[ReviewedMove, ...]
    text: str
    mode: str = STANDARD
    date: datetime | None = None
    habits: Habits | None = None  # A review that 0.2.0 stored has none.

    @property
    def record(self) -> GameRecord:
        """All that `summarize` needs of this game."""
        found = self.statistics
        return GameRecord(
            spec=str(self.spec),
            date=self.date.isoformat() if self.date else None,
            mode=self.mode,
            result=self.result,
            needs_guess=self.needs_guess,
            verdicts=self.verdicts,
            lost_by=self.lost_by,
            time=found.time,
            bbbv_per_second=found.bbbv_per_second,
            efficiency=found.efficiency,
            habits=self.habits or Habits(),
        )

    @property
    def won(self) -> bool:
        return self.result == "won"

    @property
    def guesses(self) -> tuple[ReviewedMove, ...]:
        """The moves after the first that were not proven safe."""
        return tuple(move for move in self.moves if move.verdict not in ("start", "safe"))

    @property
    def lost_by(self) -> Verdict | None:
        """The verdict on the move that hit a mine."""
        return self.moves[-1].verdict if self.result == "lost" else None

    def __len__(self) -> int:
        return len(self.moves)

    @overload
    def __getitem__(self, index: int) -> ReviewedMove: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[ReviewedMove, ...]: ...
    def __getitem__(self, index: int | slice) -> ReviewedMove | tuple[ReviewedMove, ...]:
        return self.moves[index]

    def __repr__(self) -> str:
        return f"<Review {self.spec.label}: {self.text}>"


@overload
def review(board: Replay, *, player: str = ..., effort: float = ...) -> Review: ...
@overload
def review(
    board: Board, moves: Iterable[Cell | Move], player: str = ..., *, effort: float = ...
) -> tuple[ReviewedMove, ...]: ...
def review(
    board: Board | Replay,
    moves: Iterable[Cell | Move] | None = None,
    player: str = DEFAULT_PLAYER,
    *,
    effort: float = 0,
) -> Review | tuple[ReviewedMove, ...]:
    """Judges each move of a replay, or each of `moves`: the cells opened on a board, in order.

    `player` supplies the best guesses. A move that opens nothing is left out, and one after the
    end raises `IllegalMove`. With an `effort`, as in `win_chance`, each guess is played out to
    see what it cost.
    """
    player, effort = player_name(player), checked_effort(effort, or_none=True)
    if isinstance(board, Replay):
        if moves is not None:
            raise InvalidSpec("a replay has its own moves: write review(replay, player=...)")
        return review_replay(board, player, effort)
    if not isinstance(board, Board):
        raise InvalidSpec(f"expected a Replay or a Board, not {type(board).__name__}")
    if not isinstance(moves, Iterable):
        raise InvalidSpec(f"the moves must be a list of cells, not {brief(moves)}")
    reviewer = Reviewer(Playfield.of(board), board, STANDARD, player, effort)
    judged = (reviewer.play(index, action) for index, action in enumerate(_opens(board, moves)))
    return tuple(filter(None, judged))


def review_replay(replay: Replay, player: str, effort: float, text_only: bool = False) -> Review:
    """With `text_only`, a guess is played out only if its text could tell of the result."""
    judged_so_far: list[ReviewedMove] = []
    with _followed_as_a_whole(replay, judged_so_far):
        return _of_replay(replay, player, effort, text_only, judged_so_far)


def _opens(board: Board, moves: Iterable[Cell | Move]) -> Iterator[Action]:
    for move in moves:
        if isinstance(move, Action):
            raise InvalidSpec("to review Actions, write review(Replay(board, actions))")
        cell = move.cell if isinstance(move, Move) else move
        yield Action("open", board.topology.checked(cell, "the move"))


def _followed_as_a_whole(replay: Replay, moves: list[ReviewedMove]) -> AbstractContextManager[None]:
    """Tells a watcher how far the `moves` judged reach, not how far each small search is."""
    on_progress = watcher()
    if on_progress is None:
        return nullcontext()
    return watched(lambda _: on_progress(moves[-1].index / len(replay.actions) if moves else 0.0))


def _of_replay(
    replay: Replay, player: str, effort: float, text_only: bool, moves: list[ReviewedMove]
) -> Review:
    """Adds each move to `moves` as it is judged."""
    playfield = replay._at_start()
    reviewer = Reviewer(
        playfield,
        replay.board,
        replay.mode,
        player,
        effort,
        names_patterns=True,
        text_only=text_only,
    )
    watching = HabitWatcher(replay, playfield)
    changes = []  # The actions that changed the board, from the first open on.
    for index, action in enumerate(replay.actions):
        changes_board = playfield.targets(action)
        watching.see_action(action, changes_board)
        if move := reviewer.play(index, action):
            watching.see_move(move)
            moves.append(move)
        if changes_board and moves:
            changes.append((index, action.time))
    is_whole_game = replay.first_position is None
    start = replay.board.start if moves and is_whole_game else None
    needs_guess = _needs_guess(replay.board) if start else None
    verdicts = by_verdict(move.verdict for move in moves)
    return Review(
        spec=replay.board.spec,
        start=start,
        player=replay.player,
        result=replay.result,
        needs_guess=needs_guess,
        verdicts=verdicts,
        statistics=replay.statistics,
        fewest_clicks=len(fewest_clicks(replay.board)) if is_whole_game else None,
        pauses=tuple(longest_pauses(replay, changes)),
        moves=tuple(moves),
        text=_in_short(replay, needs_guess, verdicts, moves),
        mode=replay.mode,
        date=replay.date,
        habits=watching.habits(),
    )


def _needs_guess(board: Board) -> bool | None:
    try:
        return grade(board).difficulty is None
    except BudgetExceeded:
        return None


def _in_short(
    replay: Replay,
    needs_guess: bool | None,
    verdicts: dict[Verdict, int],
    moves: list[ReviewedMove],
) -> str:
    time = replay.statistics.time
    when = "" if time is None else f" {'in' if replay.won else 'after'} {time:.3f} s"
    sentences = [f"{replay.result.capitalize()}{when}."]
    if replay.mode != STANDARD:
        sentences.append(f"The mode was {mode_in_words(replay.mode)}.")
    if needs_guess is not None:
        could = "could not" if needs_guess else "could"
        sentences.append(f"From {replay.board.start}, the board {could} be won without a guess.")
    sentences.append(f"{guesses_in_words(verdicts, moves).capitalize()}.")
    return " ".join(sentences)


def guesses_in_words(verdicts: dict[Verdict, int], moves: Iterable[ReviewedMove] = ()) -> str:
    """Such as "2 forced guesses, 1 needless guess". The forgiven `moves` are counted apart."""
    forgiven = Counter(move.verdict for move in moves if move.forgiven)
    others = Counter(verdicts) - forgiven
    names: dict[Verdict, tuple[str, str]] = {
        "forced-guess": ("forced guess", "forced guesses"),
        "unavoidable-guess": ("unavoidable guess", "unavoidable guesses"),
        "needless-guess": ("needless guess", "needless guesses"),
        "mine": ("proven mine", "proven mines"),
        "unknown": ("move too hard to judge", "moves too hard to judge"),
    }
    counts = [(forgiven.total(), ("guess that could not lose", "guesses that could not lose"))]
    counts += [(others[verdict], name) for verdict, name in names.items()]
    words = [f"{count:,} {name[count > 1]}" for count, name in counts if count]
    return ", ".join(words) or "no guess made"


def by_verdict(verdicts: Iterable[Verdict | None]) -> dict[Verdict, int]:
    counts = Counter(verdicts)
    return {verdict: counts[verdict] for verdict in get_args(Verdict)}
