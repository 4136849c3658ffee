"""Puts the site's folder together: the page, the site's own files, the engine and the licences."""

import json
import re
import shutil
import tempfile
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

import resvg_py

import sapper
from static_site import archives, downloads, licences
from static_site.steps import HERE, ROOT, BuildError, digest, files_in, run

DEFAULT_FOLDER = ROOT / "dist/site"
_PAGE = ROOT / "src/sapper/web/static"
# Lists the files of a build, so that the next one replaces those and no others.
_RECORD = "built-files.txt"

# By this, the service worker of any build knows that its address still has Sapper's site.
_MARK = '<meta name="application-name" content="Sapper">'
_HEAD = f"""\
  {_MARK}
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
_LEGEND = '<p id="legend" class="keys"></p>'  # It ends the help.
_LICENCES = '\n<p><a href="licences/index.html" target="_blank">Licences</a></p>'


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
        _add_version(draft / "package.json")
        _extend_page(draft / "index.html")
        _complete_service_worker(draft)
        _replace(folder, draft)


def _complete_service_worker(draft: Path) -> None:
    """Names the build by its content. A browser updates when this one file has changed."""
    worker = draft / "service-worker.js"
    digests = {
        # Some hosts redirect index.html to its folder.
        "./" if file == "index.html" else file: integrity(path)
        for file, path in files_in(draft).items()
        if not file.startswith(("licences/", worker.name))
    }
    values = {"BUILD": digest(*files_in(draft).values()), "FILES": digests, "MARK": _MARK}
    head = "".join(f"const {name} = {json.dumps(value)};\n" for name, value in values.items())
    _write(worker, head + worker.read_text("utf-8"))


def integrity(file: Path) -> str:
    return b64encode(sha256(file.read_bytes()).digest()).decode()


def _add_engine(folder: Path) -> None:
    pyodide = downloads.pyodide()
    for name in "pyodide", "pyodide.asm":  # Not every host knows that .mjs is JavaScript.
        _write(folder / f"{name}.js", _for_bundlers((pyodide / f"{name}.mjs").read_text("utf-8")))
    listed = ""
    for make in archives.interpreter, archives.libraries, archives.sapper:
        archive = make()
        file = f"{make.__name__}-{digest(archive)}.bin"
        shutil.copy(archive, folder / file)
        # Written out in this form, the address tells a bundler to take the file along.
        url = f'new URL("./{file}", import.meta.url)'
        listed += f"  {make.__name__}: {{ url: {url}, bytes: {archive.stat().st_size} }},\n"
    # With no package in its lock file, Pyodide has nothing to ask another host for.
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    text = _exports(ARCHIVES=f"{{\n{listed}}}", LOCK_FILE=json.dumps(lock))
    _write(folder / "archives.js", text)
    about = run("node", HERE / "tools/about.mjs", folder).strip()
    _write(folder / "about.js", _exports(ABOUT=about))


def _for_bundlers(script: str) -> str:
    """Vite warns of a source map that is not shipped, of each address that it cannot follow, and
    of an export in the style of CommonJS, which a module never reaches."""
    script = script.replace('if(typeof module!="undefined"){module.exports=MiniLZ4}', "")
    script = re.sub(r"(?m)^//# sourceMappingURL=.*", "", script)
    return re.sub(r'await import\((?!")|new URL\((?="pyodide)', r"\g<0>/* @vite-ignore */", script)


def _add_version(package: Path) -> None:
    fields = json.loads(package.read_bytes()) | {"version": sapper.__version__}
    _write(package, f"{json.dumps(fields, indent=2)}\n")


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
    changes = {
        "</head>": f"{_HEAD}{preloads}</head>",
        _LEGEND: _LEGEND + _LICENCES,
        "</body>": f"{_BODY}</body>",
    }
    for old, new in changes.items():
        if text.count(old) != 1:
            raise BuildError(f"index.html must have one {old}.")
        text = text.replace(old, new)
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
