"""The command, the guard, and the limits on work."""

import json
import signal
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress

import httpx
import numpy as np
import pytest
from starlette.datastructures import Headers
from support import view
from web_support import BOARD, serving, stored

import sapper
from sapper._service import limits
from sapper.cli import main
from sapper.web.guard import Guard
from sapper.web.work import SEARCHES_AT_ONCE


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example"},
        {"Host": "other.example", "Origin": "http://other.example"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_foreign_headers_are_refused(api, server, headers):
    assert api.get(server.url, headers=headers).status_code == 403
    assert api.post("read", content=str(BOARD), headers=headers).json()["error"] == "Forbidden"


@pytest.mark.parametrize(
    ("listening", "host", "welcome"),
    [
        ("127.0.0.1", "localhost:8642", True),
        ("127.0.0.1", "[::1]:8642", True),
        ("127.0.0.1", "192.0.2.7:8642", False),
        ("127.0.0.1", "", False),
        ("study.example", "study.example:8642", True),
        ("0.0.0.0", "192.0.2.7:8642", True),
        ("0.0.0.0", "other.example:8642", False),
    ],
)
def test_the_host_option_decides_which_names_are_ours(listening, host, welcome):
    headers = Headers({"host": host, "origin": f"http://{host}"})
    assert (Guard(None, listening)._objection(headers) is None) == welcome


def test_only_the_page_s_own_files_are_served(api, server):
    assert "default-src 'self'" in api.get(server.url).headers["Content-Security-Policy"]
    assert api.get(f"{server.url}%2e%2e/app.py").status_code == 404


@pytest.mark.parametrize("route", ["read", "analyze"])
def test_a_large_request_is_refused_even_if_it_declares_no_length(api, route):
    chunks = (b" " * 100_000 for _ in range(limits.REQUEST_BYTES // 100_000 + 1))
    reply = api.post(route, content=chunks)
    assert (reply.status_code, reply.json()["error"]) == (413, "TooLarge")


HEAD = b"POST /api/v1/hint HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n"


def connect(server):
    url = httpx.URL(server.url)
    return socket.create_connection((url.host, url.port), timeout=60)


def test_a_caller_that_leaves_halfway_prints_nothing(capfd, caplog):
    with serving() as server, connect(server) as caller:
        caller.sendall(HEAD.replace(b"\r\n\r\n", b"\r\nExpect: 100-continue\r\n\r\n"))
        assert b"100 Continue" in caller.recv(999)  # So the route is now reading the body.
        caller.sendall(b'{"posi')
    assert (capfd.readouterr().err, caplog.text) == ("", "")


@pytest.mark.parametrize("sent", [HEAD[:30], HEAD + b'{"posi'])
def test_a_half_sent_request_is_closed_when_its_time_is_up(server, monkeypatch, sent):
    monkeypatch.setattr(limits, "SECONDS", 0.01)
    with connect(server) as caller, caller.makefile("rb") as stream:
        caller.sendall(sent)
        head, body = stream.read().split(b"\r\n\r\n")
    assert (int(head.split()[1]), json.loads(body)["error"]) == (408, "Timeout")


def test_json_is_not_taken_from_a_form(api):
    reply = api.post("hint", content='{"position": "1?"}', headers={"Content-Type": "text/plain"})
    assert (reply.status_code, reply.json()["error"]) == (400, "BadRequest")


@pytest.mark.parametrize("text", [b'{"rows": ["\\ud800"]}', b'{"\\ud800": 1}', b"1?\xed\xa0\x80"])
def test_half_a_character_in_a_file_is_refused(api, text):
    assert api.post("read", content=text).json()["error"] == "FormatError"


def lattice():
    """Scattered clues, all linked, which no budget suffices to count."""
    opened = np.zeros((60, 60), bool)
    opened[1::2, 1::2] = True
    return view(~opened & (np.random.default_rng(0).random(opened.shape) < 0.4), opened)


@pytest.fixture
def endless(monkeypatch):
    """Makes an analysis go on in the core until it is stopped. Gives a semaphore for each end."""
    began, ended, analyze = threading.Semaphore(0), threading.Semaphore(0), sapper.analyze

    def for_ever(position, **_):
        began.release()
        try:
            while True:
                with suppress(sapper.BudgetExceeded):
                    analyze(position, budget=2_000_000)
        finally:
            ended.release()

    monkeypatch.setattr(sapper.solver, "analyze", for_ever)
    return began, ended


def test_work_stops_when_its_time_is_up(api, endless, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS", 0.2)
    reply = api.post("analyze", json={"position": str(lattice())}).json()
    assert reply["error"] == "BudgetExceeded"
    assert "0.2 seconds" in reply["message"]


def test_hard_positions_hold_up_no_move_and_stop_when_their_callers_leave(
    api, endless, monkeypatch
):
    monkeypatch.setattr(limits, "SECONDS", 90)
    began, ended = endless
    request = api.build_request("POST", "analyze", json={"position": str(lattice())})
    headers = "".join(f"{name}: {value}\r\n" for name, value in request.headers.items())
    with ExitStack() as callers:
        for busy in range(1, SEARCHES_AT_ONCE + 1):
            caller = socket.create_connection((request.url.host, request.url.port))
            callers.enter_context(caller)
            caller.sendall(f"POST {request.url.path} HTTP/1.1\r\n{headers}\r\n".encode())
            caller.sendall(request.content)
            assert began.acquire(timeout=30)
            if busy == 1:
                assert api.post("hint", json={"position": "4x1/1\n?1??"}).json()["cell"] == [0, 3]
        assert api.post("play", json={"game": stored(BOARD), "moves": ["o2,4"]}).is_success
        assert not ended.acquire(blocking=False)
    assert all(ended.acquire(timeout=30) for _ in range(SEARCHES_AT_ONCE))


def test_a_port_in_use_is_named(server, capsys):
    port = httpx.URL(server.url).port
    assert main(["play", "--port", str(port), "--no-browser"]) == 1
    assert f"port {port} is in use" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_the_command_prints_its_address_opens_it_and_stops_on_ctrl_c():
    script = (
        "import signal, sys, webbrowser, sapper.cli;"
        "signal.signal(signal.SIGINT, signal.default_int_handler);"
        "webbrowser.open = lambda url: print('opened', url, flush=True);"
        "sys.exit(sapper.cli.main(['play', '--port', '0']))"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as process:
        try:
            url = process.stdout.readline().split()[-1]
            assert url.startswith("http://127.0.0.1:")
            assert process.stdout.readline() == f"opened {url}\n"
            assert "<title>Sapper" in httpx.get(url, timeout=30, trust_env=False).text
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 0
            assert "Traceback" not in process.stderr.read()
        finally:
            process.kill()
