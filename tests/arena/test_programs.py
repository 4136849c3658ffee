"""Bots in any language: `exec:COMMAND`."""

import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import time
import warnings
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import psutil
import pytest
from cli_support import refusal, run

import sapper
from sapper.arena.bots import _program

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="it uses sh and Linux's processes"),
    pytest.mark.filterwarnings("ignore:the program has not answered"),
]

SPEC = "7x5/6"
EXAMPLE = Path(__file__).parents[2] / "examples/bot.cpp"
LOOP = """
import os, subprocess, sys, time
for header in sys.stdin:
    rows = [input() for _ in range(int(header.split("x")[1].split("/")[0]))]
    move = "%d,%d" % divmod("".join(rows).index("?"), len(rows[0]))
    {}
"""
ANSWER = "print(move, flush=True)"
# The second child leaves the bot's session, and its parent exits at once. Both keep the pipes.
CHILDREN = (
    "subprocess.run('echo $PPID >> pids; sleep 300 & echo $! >> pids; "
    "setsid sleep 300 & echo $! >> pids', shell=True); "
)


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def program(line=ANSWER, before=""):
    Path("bot.py").write_text(before + LOOP.format(line))
    return f"exec:{shlex.quote(sys.executable)} -I -S bot.py"


def first_covered(position):
    return tuple(np.argwhere(position.covered)[0])


def alive():
    pids = Path("pids").read_text().split()
    assert len(pids) >= 3
    return [pid for pid in pids if psutil.pid_exists(int(pid))]


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_the_example_in_cpp_plays_by_single_clues():
    if not (os.environ.get("CI") or shutil.which("g++")):
        pytest.skip("there is no g++")
    subprocess.run(["g++", "-Wall", "-Werror", "-o", "my bot", EXAMPLE], check=True)
    found = sapper.compare("12x7/9", "simple", "exec:./my bot", games=100, seed=1)
    assert found.challenger.wins + found.challenger.outcomes["mine"] == 100
    boards = [sapper.generate("12x7/9", "opening", seed=seed) for seed in range(30)]
    easy = [board for board in boards if not sapper.solve(board, "simple").guesses]
    report = sapper.bench(easy, "exec:'./my bot'")
    assert (report.wins, report.guesses) == (len(easy), 0) and easy
    assert EXAMPLE.read_text() in (EXAMPLE.parents[1] / "docs/bots.md").read_text()


def test_it_is_started_once_and_reads_the_text_of_each_position():
    sizes = [SPEC, "40x30/200", "1x9/3", SPEC]
    boards = [sapper.generate(size, seed=seed) for seed in range(4) for size in sizes]
    seen = []

    def noting(position):
        seen.append(f"{position}\n")
        return first_covered(position)

    copy = "print(header + '\\n'.join(rows), file=log, flush=True); "
    bot = program(copy + ANSWER, "log = open('log', 'w')")
    ours = sapper.bench(boards, bot, seed=1, jobs=1, save_losses="lost")
    theirs = sapper.bench(boards, noting, seed=1)
    assert Path("log").read_text() == "".join(seen)
    assert (ours.fingerprint, ours.needless_guesses) == (
        theirs.fingerprint,
        theirs.needless_guesses,
    )
    assert len(list(Path("lost").iterdir())) == 2 * (ours.games - ours.wins) > 0


def test_workers_and_executors_give_the_same_report():
    options = {"spec": SPEC, "player": program(), "games": 40, "seed": 1}
    alone = sapper.bench(**options, jobs=1)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert alone == sapper.bench(**options, jobs=2) == sapper.bench(**options, executor=pool)


@pytest.mark.parametrize(
    "line",
    [
        "print(' ' + move.replace(',', ' , ') + '\\r', flush=True)",
        "[print(each, end='', flush=True) for each in move + '\\n']",
        "os.write(2, b'chatter' * 50_000); " + ANSWER,
    ],
)
def test_spaces_pieces_and_chatter_make_no_difference(line, capfd):
    found = sapper.compare(SPEC, first_covered, program(line), games=4, seed=1)
    assert found.baseline.fingerprint == found.challenger.fingerprint
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("line", "outcome", "problem"),
    [
        ("print('thinking', flush=True)", "illegal", "'thinking'; for each position"),
        ("print('1 2', flush=True)", "illegal", "ROW,COLUMN"),
        ("print(flush=True)", "illegal", "it wrote ''"),
        ("os.write(1, b'\\xff\\x1b[2J\\n')", "illegal", "\\x1b[2J"),
        ("os.write(1, f'{move}\\n{move}\\n'.encode())", "illegal", "one line"),
        ("[os.write(1, b'1' * 9999) for _ in iter(int, 1)]", "illegal", "more than 1,000 bytes"),
        ("print('0,0', flush=True)", "illegal", "already open"),
        ("print('-1,99', flush=True)", "illegal", "off the board"),
        ("print(end='1,'); sys.exit(3)", "crash", "status 3; it wrote '1,' with no newline"),
        ("sys.exit()", "crash", "answer in a loop"),
        ("1 / 0", "crash", "its last message was: ZeroDivisionError: division by zero"),
        (
            "sys.exit('Error: lost\\n    at b.js:1 {\\n  code: 2\\n}\\n\\nNode.js v20.1.0')",
            "crash",
            "its last message was: Error: lost at b.js:1",
        ),
        ("os.kill(os.getpid(), 9)", "crash", "signal 9"),
        ("print(move)", "timeout", "flush"),
        ("print(end=move, flush=True)", "timeout", "no newline"),
    ],
)
def test_each_fault_costs_a_game_and_is_explained(line, outcome, problem):
    timeout = 0.4 if outcome == "timeout" else 60
    report = sapper.bench("30x16/170", program(line), games=2, seed=2, timeout=timeout)
    assert report.outcomes[outcome] == 2
    assert problem in report.problems[outcome]


def test_a_bot_that_does_not_flush_is_told_so_once_without_waiting_for_the_report():
    warnings.simplefilter("default")
    result = run("bench", "expert", "-n", 3, "--seed", 2, "--timeout", 0.05, "-p", program("pass"))
    (line,) = result.err.splitlines()
    assert "has not answered" in line and "flush" in line


def test_an_exception_in_java_or_cpp_is_shown_with_its_place_or_reason():
    java = b"1\nException: null\n\tat java.x\n\tat Bot.f(Bot.java:7)\n\tat Bot.main\n"
    assert _program._complaint(java) == "Exception: null at Bot.f(Bot.java:7)"


def test_the_time_to_start_is_not_that_of_a_move(monkeypatch):
    monkeypatch.setattr(_program, "_STARTING_SECONDS", 60)
    bot = program(before="import time; time.sleep(1.2)")
    assert sapper.bench(SPEC, bot, games=1, seed=2, timeout=1).outcomes["timeout"] == 0


def test_a_bot_that_never_reads_a_large_board_loses_on_time(monkeypatch):
    monkeypatch.setattr(_program, "_STARTING_SECONDS", 0)
    report = sapper.bench("400x300/40000", "exec:sleep 300", games=1, seed=1, game_timeout=0.1)
    assert "over the game" in report.problems["timeout"]


@pytest.mark.parametrize("line", [ANSWER, "sys.exit(1)", "print('junk', flush=True)"])
def test_no_process_is_left_when_the_run_returns(line):
    sapper.bench(SPEC, program(CHILDREN + line), games=2, seed=2)
    assert not alive()


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_process_outlives_a_run_that_is_stopped(how):
    bot = program(CHILDREN + "open('begun', 'w'); time.sleep(300)")
    command = [sys.executable, "-m", "sapper", "bench", "expert", "-p", bot, "--timeout", "300"]
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen([*command, "-j", "1"], stderr=subprocess.PIPE, text=True) as process:
        signal.signal(signal.SIGINT, previous)
        try:
            wait_for(Path("begun").exists)
            assert alive()
        finally:
            process.send_signal(how)
        assert "Traceback" not in process.communicate(timeout=60)[1]
    wait_for(lambda: not alive())


def test_a_checkpoint_notices_a_changed_program_and_not_its_log():
    def go(more=""):
        bot = program(ANSWER + more, "open('log.json', 'a').write('x')") + " log.json"
        return sapper.bench(SPEC, bot, games=2, seed=1, checkpoint="run.json")

    assert go() == go()
    with pytest.raises(sapper.InvalidSpec, match=r"other settings \(player"):
        go("; pass")


@pytest.mark.parametrize(
    ("command", "file"),
    [
        ("./java", "java"),
        ("./java Bot", "Bot$Cell.class"),
        ("./java -cp lib.jar:out ai.Bot", "out/ai/Helper.class"),
        ("./java -cp lib.jar:out ai.Bot", "lib.jar"),
        ("./java -jar lib.jar", "lib.jar"),
    ],
)
def test_the_code_of_a_program_is_found_and_never_written_over(command, file):
    Path("out/ai").mkdir(parents=True)
    for name in ["java", "Bot.class", "out/ai/Bot.class", file]:
        Path(name).touch(0o755 if name == "java" else 0o644)
    with pytest.raises(sapper.InvalidSpec, match="which this run reads"):
        sapper.bench(SPEC, f"exec:{command}", csv=file)


def test_the_commands_take_it():
    solved = json.loads(run("solve", SPEC, "--seed", 2, "-p", program(), "--json").out)
    same = sapper.arena.solve(sapper.loads(json.dumps(solved["board"])), first_covered)
    assert [tuple(move["cell"]) for move in solved["moves"]] == [move.cell for move in same.moves]
    result = run("bench", SPEC, "-n", 4, "-p", "simple", "-p", program(), "-j", 2)
    assert result.status == 0 and "against simple" in result.out and "--jobs 1" not in result.out


@pytest.mark.parametrize(
    ("player", "advice"),
    [
        ("MyAI.cpp", "`g++ -O2 -o mybot MyAI.cpp`, and name it as exec:./mybot"),
        ("exec:MyAI.cpp", "g++"),
        ("src/MyAI.java", "'exec:java -cp src MyAI'"),
        ("./mybot", "name it as exec:./mybot"),
        ("exec:mybot", "write 'exec:./mybot'"),
        ("exec:./notes.txt", "chmod +x"),
        ("exec:./nothing", "no program './nothing'"),
        ("exec:", "write a command"),
        ("exec:./mybot 'a", "no closing quotation"),
        ("exec:./mybot 2>log", "needs a shell"),
    ],
)
def test_what_cannot_be_run_is_refused_with_advice(player, advice):
    Path("MyAI.cpp").write_text("#include <vector>\nint main() {}")
    Path("notes.txt").touch()
    Path("mybot").write_bytes(b"\x7fELF\0")
    Path("mybot").chmod(0o755)
    assert advice in refusal("bench", SPEC, "-p", player)
