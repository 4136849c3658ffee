"""Run as a script: ends a bot's process once the run that started it has gone, however it went.

It is a process of its own, since a bot that is stuck in C code lets no thread of its process run.
"""

import os
import signal
import sys

if __name__ == "__main__":
    sys.stdin.buffer.read()  # Nothing is sent. The pipe closes when the run's process ends.
    if sys.platform == "win32":
        os.kill(int(sys.argv[1]), signal.SIGTERM)
    else:
        os.killpg(int(sys.argv[1]), signal.SIGKILL)
