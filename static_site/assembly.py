"""Puts the site's folder together: the page, the site's own files, the engine and the licences."""

import json
import shutil
import tempfile
from pathlib import Path

import resvg_py

from static_site import archives, downloads, licences
from static_site.steps import HERE, ROOT, BuildError, digest, files_in, run

DEFAULT_FOLDER = ROOT / "dist/site"
_PAGE = ROOT / "src/sapper/web/static"
# Lists the files of a build, so that the next one replaces those and no others.
_RECORD = "built-files.txt"

_HEAD = """\
  <meta http-equiv="Content-Security-Policy" content="default-src 'self' blob:; base-uri 'none'">
  <link rel="stylesheet" href="css/site.css">
  <link rel="manifest" href="manifest.webmanifest">
  <link rel="apple-touch-icon" href="icon-192.png">
"""
_BODY = """\
<p id="engine" hidden><span></span><progress aria-label="Loading"></progress>\
<button></button></p>
<script src="unloaded.js"></script>
"""


def build(folder: Path) -> None:
    """Writes the site. If a step fails, an earlier build in the folder is left as it was."""
    _check_replaceable(folder)
    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch)
        for source in _PAGE, HERE / "files":
            shutil.copytree(source, draft, dirs_exist_ok=True)
        _add_engine(draft / "engine")
        licences.add_to(draft / "licences")
        _add_icons(draft)
        _extend_page(draft / "index.html")
        _complete_service_worker(draft)
        _replace(folder, draft)


def _complete_service_worker(draft: Path) -> None:
    """Names the build by its content. A browser updates when this one file has changed."""
    name = json.dumps(digest(*files_in(draft).values()))
    worker = draft / "service-worker.js"
    needed = [file for file in files_in(draft) if not file.startswith(("licences/", worker.name))]
    # Some hosts redirect index.html to its folder.
    files = json.dumps(["./" if file == "index.html" else file for file in needed])
    _write(worker, f"const BUILD = {name};\nconst FILES = {files};\n{worker.read_text('utf-8')}")


def _add_engine(folder: Path) -> None:
    pyodide = downloads.pyodide()
    for name in "pyodide", "pyodide.asm":  # Not every host knows that .mjs is JavaScript.
        shutil.copy(pyodide / f"{name}.mjs", folder / f"{name}.js")
    listed = {}
    for make in archives.interpreter, archives.libraries, archives.sapper:
        archive = make()
        file = f"{make.__name__}-{digest(archive)}.bin"
        shutil.copy(archive, folder / file)
        listed[make.__name__] = {"file": file, "bytes": archive.stat().st_size}
    # With no package in its lock file, Pyodide has nothing to ask another host for.
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    text = _exports(ARCHIVES=json.dumps(listed), LOCK_FILE=json.dumps(lock))
    _write(folder / "archives.js", text)
    about = run("node", HERE / "tools/about.mjs", folder).strip()
    _write(folder / "about.js", _exports(ABOUT=about))


def _add_icons(folder: Path) -> None:
    """Phones want PNG, and round its corners themselves."""
    colour = json.loads((folder / "manifest.webmanifest").read_bytes())["background_color"]
    icon = (folder / "icon.svg").read_text("utf-8")
    for size in 192, 512:
        png = resvg_py.svg_to_bytes(icon, background=colour, width=size, height=size)
        (folder / f"icon-{size}.png").write_bytes(bytes(png))


def _extend_page(page: Path) -> None:
    # Named at once, the modules are fetched together, and not each after the one that imports it.
    names = [f"js/{name}" for name in files_in(page.parent / "js") if name.endswith(".js")]
    names += ["engine/about.js", "engine/archives.js", "engine/download.js"]
    preloads = "".join(f'  <link rel="modulepreload" href="{name}">\n' for name in names)
    text = page.read_text("utf-8")
    for end, added in ("</head>", _HEAD + preloads), ("</body>", _BODY):
        if text.count(end) != 1:
            raise BuildError(f"index.html must have one {end}.")
        text = text.replace(end, added + end)
    _write(page, text)


def _check_replaceable(folder: Path) -> None:
    if folder.exists() and any(folder.iterdir()) and not (folder / _RECORD).exists():
        raise BuildError(f"{folder} holds other files. Name a new or an empty folder.")


def _replace(folder: Path, draft: Path) -> None:
    """Files that no build wrote, such as .git or CNAME, stay."""
    record = folder / _RECORD
    earlier = set(record.read_text("utf-8").splitlines()) if record.exists() else set()
    files = files_in(draft)
    folder.mkdir(parents=True, exist_ok=True)
    _write(record, "".join(f"{name}\n" for name in sorted({*earlier, *files})))
    for name, path in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, folder / name)
    for name, path in files_in(folder).items():
        if name in earlier and name not in files:
            path.unlink()
    _write(record, "".join(f"{name}\n" for name in files))


def _exports(**values: str) -> str:
    return "".join(f"export const {name} = {value};\n" for name, value in values.items())


def _write(path: Path, text: str) -> None:
    path.write_bytes(text.encode())
