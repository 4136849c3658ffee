"""A static host for the built site, and Node."""

import subprocess
import threading
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SITE = ROOT / "dist/site"
SUB_PATH = "/some/where/"


class Files(SimpleHTTPRequestHandler):
    def __init__(self, request, address, host):
        with suppress(ConnectionError):
            super().__init__(request, address, host, directory=host.folder)

    def do_GET(self):
        if not self.path.startswith(SUB_PATH):
            return self.send_error(404)
        self.file = self.path.removeprefix(SUB_PATH)
        self.path = f"/{self.file}"
        return self.server.intercept(self) or super().do_GET()

    def log_request(self, code, size=None):
        self.server.log.append((self.path[1:], code))

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    """Sends no special header. `intercept` may delay a request, or answer it and return True."""

    request_queue_size = 100

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Files)
        self.folder, self.log, self.intercept = folder, [], lambda request: None
        self.url = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"


@contextmanager
def hosting(folder=SITE):
    with Host(folder) as host:
        threading.Thread(target=host.serve_forever, args=[0.05]).start()
        try:
            yield host
        finally:
            host.shutdown()


def node(script, *arguments):
    """Runs a module in the site's folder, and returns what it printed."""
    command = ["node", "--input-type=module", "-", *arguments]
    done = subprocess.run(command, input=script, cwd=SITE, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout[-8000:] + done.stderr[-3000:]
    return done.stdout


def wait_until(tab, condition):
    """Unlike Playwright's own, this awaits the condition, and needs no `eval` in the page."""
    tab.page.evaluate(f"""async () => {{
        for (const end = Date.now() + 90_000; !({condition}); ) {{
            if (Date.now() > end) throw new Error("it never came about");
            await new Promise((go) => setTimeout(go, 50));
        }}
    }}""")


def wait_until_kept(tab):
    wait_until(tab, "navigator.serviceWorker.controller")
