"""A call of every public function, command and route. tests/test_benchmarks.py misses none.

A case's name begins with that of what it calls, and any more words tell it from other cases.
"""

import io
import json
import shlex
import threading
from collections.abc import Callable
from contextlib import closing, redirect_stderr, redirect_stdout, suppress
from functools import partial
from http.client import HTTPConnection
from itertools import islice
from typing import Any
from urllib.parse import urlsplit

import numpy as np

import sapper
from benchmarks._inputs import SEED, Inputs
from sapper import arena, cli, datasets, formats, gym, tasks
from sapper._service import answer
from sapper.web.server import Server

Case = Callable[[Inputs], object]


def repeated(call: Callable[..., object], *arguments: object) -> Case:
    """For work whose input has no size."""
    return lambda x: [call(*arguments) for _ in range(x.scale)]


def watch(x: Inputs) -> None:
    with sapper.watched(lambda _: None):
        sapper.solve(x.board)


def play(x: Inputs) -> None:
    game = sapper.Game.from_board(x.board)
    for move in x.solution.moves:
        game.open(move.cell)


def find_clash(x: Inputs) -> None:
    with suppress(sapper.ImpossiblePosition):
        sapper.analyze(x.clash)
        raise AssertionError("the position has no clash")


def write_whole(x: Inputs) -> None:
    with formats.whole_file(x.files["out"]) as file:
        file.write(x.board.mines.tobytes())


def first_covered(position: sapper.Position) -> tuple[int, int]:
    return divmod(int(position.covered.argmax()), position.width)


def first_of_each(clues: np.ndarray) -> np.ndarray:
    places = (clues == -1).reshape(len(clues), -1).argmax(axis=1)
    return np.stack(np.divmod(places, clues.shape[2]), axis=1)


def bench_bot(x: Inputs, bot: Callable[..., object], **options: Any) -> None:
    report = sapper.bench("expert", bot, games=x.count, seed=SEED, jobs=1, **options)
    assert not report.problems, report.problems


def solve_with_bot(x: Inputs) -> None:
    cells = (move.cell for move in x.solution.moves[1:])
    assert arena.solve(x.board, lambda _: next(cells)).won


def join_cluster(x: Inputs) -> None:
    from distributed import LocalCluster

    local = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=1, processes=False, **local) as cluster,
        arena.cluster_at(cluster.scheduler_address) as (executor, jobs),
    ):
        list(sapper.generate_many("expert", x.count, seed=SEED, executor=executor, jobs=jobs))


def step_environment(x: Inputs) -> None:
    environment = gym.MinesweeperEnv("expert")
    environment.reset(seed=SEED)
    for step in range(x.count):
        if any(environment.step(step * 7 % 480)[2:4]):
            environment.reset()


def step_environments(x: Inputs) -> None:
    environments = gym.MinesweeperVectorEnv(x.count, "expert")
    environments.reset(seed=SEED)
    for step in range(10):
        environments.step(np.full(x.count, step * 7))


def serve(x: Inputs) -> None:
    """What `sapper play` does: it starts the server, which is then asked for the page."""
    server = Server("127.0.0.1", 0)
    thread = threading.Thread(target=server.serve_forever)
    thread.start()
    try:
        with closing(HTTPConnection(urlsplit(server.url).netloc)) as connection:
            for _ in range(x.scale):
                connection.request("GET", "/")
                assert connection.getresponse().read().startswith(b"<!")
    finally:
        server.should_exit = True
        thread.join()


def command(line: str, x: Inputs) -> None:
    names = {name: shlex.quote(str(path)) for name, path in x.files.items()}
    arguments = shlex.split(line.format(x=x, seed=f"--seed {SEED}", **names))
    with redirect_stdout(io.TextIOWrapper(io.BytesIO())), redirect_stderr(io.StringIO()) as said:
        assert cli.main(arguments) == 0, said.getvalue()


def route(name: str, request: Callable[[Inputs], Any], x: Inputs) -> None:
    """The reply is written too. The request is made only once."""
    if name not in x.bodies:
        made = request(x)
        x.bodies[name] = (made if isinstance(made, str) else json.dumps(made)).encode()
    for _ in range(x.scale if name in _WITH_NO_SIZE else 1):
        reply = answer(name.split()[0], x.bodies[name])
        assert reply.status == 200, reply.body
        json.dumps(reply.body)


BOARDS: dict[str, Case] = {
    "generate": lambda x: sapper.generate(x.spec, seed=SEED),
    "generate no-guess": lambda x: sapper.generate(x.spec, "no-guess", seed=SEED),
    "generate_many": lambda x: list(sapper.generate_many("expert", x.count, seed=SEED, jobs=1)),
    "sample": lambda x: sapper.sample(x.position, SEED),
    "puzzle": lambda x: sapper.puzzle(x.spec, seed=SEED),
    "puzzle_many": lambda x: list(sapper.puzzle_many("10x10/30", x.scale, seed=SEED, jobs=1)),
    "grade": lambda x: sapper.grade(x.board),
    "grade of a puzzle": lambda x: sapper.grade(x.puzzle),
    "measure": lambda x: sapper.measure(x.board),
    "fewest_clicks": lambda x: sapper.fewest_clicks(x.board),
    "Topology": lambda x: sapper.Topology("hex", x.spec.width, x.spec.height, holes=[(1, 1)]).cells,
    "Board": lambda x: sapper.Board(x.board.mines).numbers,
    "Position": lambda x: sapper.Position(x.position.clues),
    "Game": play,
    "Replay": lambda x: sapper.Replay(x.board, x.replay.actions),
}
SOLVER: dict[str, Case] = {
    "analyze": lambda x: sapper.analyze(x.position),
    "analyze of a part": lambda x: sapper.analyze(x.part, density=0.2),
    "analyze of a clash": find_clash,
    "probabilities": lambda x: sapper.probabilities([x.guess.clues] * x.count, 99, jobs=1),
    "deduce": lambda x: sapper.deduce(x.position),
    "first_click": lambda x: sapper.first_click(x.spec),
    "best_move": lambda x: sapper.best_move(x.position),
    "solve": lambda x: sapper.solve(x.board).moves,
    "watched": watch,
    "win_chance": lambda x: sapper.win_chance(x.guess, effort=x.scale / 100),
    "rank_moves": lambda x: sapper.rank_moves(x.guess, effort=x.scale / 100),
    "think": lambda x: next(sapper.think(x.position)),
}
COACH: dict[str, Case] = {
    "explain": lambda x: sapper.explain(x.position, x.safe),
    "hint": lambda x: sapper.hint(x.position),
    "narrate": lambda x: list(islice(sapper.narrate(x.solution), x.count)),
    "drill": lambda x: [sapper.drill("1-2-1", SEED + at) for at in range(x.scale)],
    "review": lambda x: sapper.review(x.replay),
    "summarize": lambda x: sapper.summarize(x.reviews),
}
FORMATS: dict[str, Case] = {
    "load": lambda x: sapper.load(x.files["board"]),
    "load of a posted grid": lambda x: sapper.load(x.files["posted"]),
    "loads": lambda x: sapper.loads(str(x.position)),
    "load_all": lambda x: list(sapper.load_all(x.files["pack"])),
    "load_all of JSON": lambda x: list(sapper.load_all(x.files["json"])),
    "load_replay": lambda x: sapper.load_replay(x.files["replay"]),
    "dumps": lambda x: sapper.dumps(x.board, "json"),
    "dumps as SVG": lambda x: sapper.dumps(x.position, "svg"),
    "dumps as a heat map": lambda x: sapper.dumps(sapper.analyze(x.position), "svg"),
    "formats.read": lambda x: formats.read(str(x.board)),
    "formats.read_source": lambda x: formats.read_source(x.files["position"]),
    "formats.read_all": lambda x: list(formats.read_all(x.files["pack"])),
    "formats.read_pixels": lambda x: formats.read_pixels(x.pixels),
    "formats.assumptions": lambda x: formats.assumptions(x.part, x.position),
    "formats.confirmed": lambda x: formats.confirmed(x.part, x.position, ["edges"]),
    "formats.resting_on_edges": lambda x: formats.resting_on_edges(x.position, (x.safe,)),
    "formats.after_start": lambda x: formats.after_start(x.board),
    "formats.dump_all": lambda x: formats.dump_all(x.pack, io.BytesIO()),
    "formats.dump_folder": lambda x: formats.dump_folder(x.pack, x.new_folder()),
    "formats.losses": lambda x: formats.losses(x.board, "mbf"),
    "formats.whole_file": write_whole,
    "formats.sheet": lambda x: "".join(formats.sheet(x.puzzles)),
    "formats.proof_svg": lambda x: formats.proof_svg(x.position, x.steps),
    "formats.encode_link": lambda x: formats.encode_link(x.board),
    "formats.decode_link": lambda x: formats.decode_link(x.game["board"]),
    "formats.is_link": lambda x: formats.is_link(x.game["board"]),
    "formats.require_packable": repeated(formats.require_packable, "json"),
    "formats.format_of": repeated(formats.format_of, "pack.jsonl"),
    "formats.load_topology": lambda x: formats.load_topology(x.files["grid"]),
    "formats.save_topology": lambda x: formats.save_topology(x.hexes, x.files["out"]),
    "formats.load_holes": lambda x: formats.load_holes(x.files["mask"]),
    "formats.json_fields": lambda x: formats.json_fields(x.position),
    "formats.topology_fields": lambda x: formats.topology_fields(x.hexes),
    "formats.topology_in": lambda x: formats.topology_in(json.loads(x.files["grid"].read_text())),
    "formats.geometry_of": lambda x: formats.geometry_of(x.hexes),
}
_RUN: dict[str, Any] = {"seed": SEED, "jobs": 1}
MANY_GAMES: dict[str, Case] = {
    "bench": lambda x: sapper.bench("expert", "strong", games=x.count, **_RUN),
    "bench of a bot": lambda x: bench_bot(x, first_covered),
    "bench of a batched bot": lambda x: bench_bot(x, first_of_each, batch=64),
    "compare": lambda x: sapper.compare("expert", "safest", "strong", games=x.count, **_RUN),
    "arena.bench_many": lambda x: arena.bench_many(["expert"], ["safest"], games=x.count, **_RUN),
    "arena.solve": solve_with_bot,
    "arena.cluster_at": join_cluster,
    "arena.is_range": repeated(arena.is_range, "9x9/10-30%:2"),
    "arena.agent_cell": repeated(arena.agent_cell, (3, 4), 16),
    "datasets.write_dataset": lambda x: datasets.write_dataset(
        x.folder / "out.npz", "beginner", x.count, **_RUN
    ),
    "tasks.make": repeated(lambda: tasks.make("certain", "8x8/12", seed=SEED).prompt),
    "tasks.make_many": lambda x: list(tasks.make_many("move", "8x8/12", x.count, **_RUN)),
    "gym.observe": lambda x: gym.observe(x.position.clues, "one-hot"),
    "gym.MinesweeperEnv": step_environment,
    "gym.MinesweeperVectorEnv": step_environments,
}
_COMMAND_LINES = {
    "generate": "generate expert -g no-guess -n {x.count} {seed} -j 1",
    "generate --details": "generate expert -g no-guess -n {x.count} {seed} -j 1 --details",
    "puzzle": "puzzle 10x10/30 -n {x.scale} {seed} -j 1",
    "grade": "grade {pack}",
    "solve": "solve {board}",
    "solve --json": "solve {board} --json",
    "analyze": "analyze {position}",
    "analyze --json": "analyze {position} --json",
    "review": "review {replay} --effort 0",
    "drill": "drill 1-2-1 -n {x.scale} {seed} --json",
    "bench": "bench expert -p strong -n {x.count} {seed} -j 1",
    "dataset": "dataset beginner -n {x.count} {seed} -j 1 -o {out}.npz",
    "tasks": "tasks certain 8x8/12 -n {x.count} {seed} -j 1 -o {out}",
    "score": "score {tasks} {replies}",
    "convert": "convert {pack} -f json",
}
_REQUESTS: dict[str, Callable[[Inputs], Any]] = {
    "about": lambda x: "",
    "play": lambda x: {"game": x.game},
    "count": lambda x: {"game": x.game},
    "review": lambda x: {"game": x.game},
    "analyze": lambda x: {"position": str(x.position)},
    "assume": lambda x: {"position": str(x.part), "likely": str(x.position)},
    "advise": lambda x: {"position": str(x.position)},
    "rank": lambda x: {"position": str(x.position)},
    "chance": lambda x: {"position": str(x.position)},
    "hint": lambda x: {"position": str(x.position)},
    "explain": lambda x: {"position": str(x.position), "cell": x.safe},
    "shape": lambda x: {"spec": f"{x.spec} hex"},
    "grids": lambda x: {"spec": f"{x.spec} holes 1,1"},
    "lessons": lambda x: {},
    "drill": lambda x: {"pattern": "1-2-1", "seed": SEED},
    "attempt": lambda x: {"position": str(x.position), "near": x.safe, "cell": x.safe},
    "study": lambda x: {"game": x.game},
    "summary": lambda x: {"records": x.records},
    "puzzle": lambda x: {"position": str(x.puzzle)},
    "puzzle-play": lambda x: {"position": str(x.puzzle)},
    "puzzle-check": lambda x: {"position": str(x.puzzle)},
    "puzzle-hint": lambda x: {"position": str(x.puzzle)},
    "daily": lambda x: {"date": "2027-01-02"},
    "read": lambda x: str(x.position),
    "write": lambda x: {"game": x.game, "format": "json"},
    "link": lambda x: {"position": str(x.position)},
}
_WITH_NO_SIZE = "about", "lessons", "drill", "daily"

GROUPS: dict[str, dict[str, Case]] = {
    "boards": BOARDS,
    "solver": SOLVER,
    "coach": COACH,
    "formats": FORMATS,
    "games": MANY_GAMES,
    "commands": {name: partial(command, line) for name, line in _COMMAND_LINES.items()}
    | {"play": serve},
    "routes": {name: partial(route, name, request) for name, request in _REQUESTS.items()},
}
