"""Run as a script, with the run's process number and a bot's command: starts the bot, and ends it.

The bot and all that it started end when the bot exits, when the guard is sent SIGTERM, or when the
run has gone, however it went. The guard exits last, with the bot's status as a shell gives it. It
holds the bot's pipes until then, so the run sees them close only when nothing is left.

It is a process of its own, since a run that is killed can do nothing more. It imports little, since
it starts again after each crash.
"""

import os
import signal
import sys

_WATCH_SECONDS = 0.05
# Linux's numbers for prctl.
_SET_PARENT_DEATH_SIGNAL, _SET_CHILD_SUBREAPER = 1, 36

if sys.platform == "win32":

    def guard(run: int, command: list[str]) -> int:
        import _winapi
        import subprocess

        handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, run)
        bot = subprocess.Popen(command, stdin=sys.stdin, stdout=sys.stdout, stderr=sys.stderr)
        while bot.poll() is None:
            if _winapi.WaitForSingleObject(handle, int(1000 * _WATCH_SECONDS)) == 0:
                subprocess.run(["taskkill", "/F", "/T", "/PID", str(bot.pid)], capture_output=True)
        return bot.returncode

else:
    _ENDINGS = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)

    def guard(run: int, command: list[str]) -> int:
        _ask_linux(_SET_CHILD_SUBREAPER, 1)  # The bot's orphans become the guard's children.
        signal.pthread_sigmask(signal.SIG_BLOCK, _ENDINGS)
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        bot = os.fork() or _become(command)

        def on_signal(number: int, _frame: object) -> None:
            if number != signal.SIGALRM or os.getppid() != run:
                _kill(bot)

        for number in (*_ENDINGS, signal.SIGALRM):
            signal.signal(number, on_signal)
        signal.setitimer(signal.ITIMER_REAL, _WATCH_SECONDS, _WATCH_SECONDS)
        signal.pthread_sigmask(signal.SIG_SETMASK, ())
        while (ended := os.wait())[0] != bot:
            pass
        signal.pthread_sigmask(signal.SIG_BLOCK, (*_ENDINGS, signal.SIGALRM))
        _kill(-bot)  # Its process group.
        while orphans := _children():
            for orphan in orphans:
                _kill(orphan)
            os.wait()
        status = os.waitstatus_to_exitcode(ended[1])
        return status if status >= 0 else 128 - status

    def _become(command: list[str]) -> int:
        os.setsid()
        _ask_linux(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)  # In case the guard is killed.
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it.
        signal.pthread_sigmask(signal.SIG_SETMASK, ())
        try:
            os.execvp(command[0], command)
        except OSError as error:
            print(f"cannot start {command[0]}: {error.strerror}", file=sys.stderr, flush=True)
            os._exit(127)

    def _ask_linux(option: int, value: int) -> None:
        if sys.platform == "linux":
            import ctypes

            ctypes.CDLL(None).prctl(option, *map(ctypes.c_ulong, (value, 0, 0, 0)))

    def _children() -> list[int]:
        """Only Linux lists them, and only there can the guard have any but the bot."""
        try:
            with open(f"/proc/self/task/{os.getpid()}/children") as file:  # noqa: PTH123
                return list(map(int, file.read().split()))
        except FileNotFoundError:
            return []

    def _kill(process: int) -> None:
        try:  # noqa: SIM105
            os.kill(process, signal.SIGKILL)
        except OSError:
            pass


if __name__ == "__main__":
    os._exit(guard(int(sys.argv[1]), sys.argv[2:]))
