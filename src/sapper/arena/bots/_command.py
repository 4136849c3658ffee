"""Reads `exec:COMMAND`: the words to run, and the files that hold the bot's code."""

import os
import re
import shlex
import shutil
import sys
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from sapper._base import brief
from sapper.errors import InvalidSpec

PREFIX = "exec:"

# For the files of other languages: the command that compiles one, and the one that then runs it.
_CPP = "g++ -O2 -o mybot {file}", "./mybot"
_WAYS_TO_RUN = {
    **dict.fromkeys([".cpp", ".cc", ".cxx", ".hpp"], _CPP),
    ".c": ("cc -O2 -o mybot {file}", "./mybot"),
    ".rs": ("rustc -O -o mybot {file}", "./mybot"),
    ".go": ("go build -o mybot {file}", "./mybot"),
    ".java": ("javac {file}", "java -cp {folder} {stem}"),
    ".class": ("", "java -cp {folder} {stem}"),
    ".jar": ("", "java -jar {file}"),
    ".js": ("", "node {file}"),
}
_SCRIPTS = ".py .pyz .sh .mjs .cjs .ts .rb .pl .php .lua .jl .r .hs .kts .dll .wasm"
_CODE_SUFFIXES = {*_WAYS_TO_RUN, *_SCRIPTS.split()}
_CLASS_PATH_OPTIONS = ("-cp", "-classpath", "--class-path")
_FOR_A_SHELL = re.compile(r"\||\|\||&&?|;|<|[12]?>.*")


@dataclass(frozen=True)
class Command:
    """The `words` are run in the `folder`, with no shell."""

    words: tuple[str, ...]
    folder: Path
    code: tuple[Path, ...]

    @classmethod
    def parse(cls, name: str) -> "Command":
        words = _words(name.removeprefix(PREFIX).strip())
        program = _program(words[0])
        code = [path for path in map(Path, words[1:]) if _is_code(path)]
        if program.stem == "java":
            code += _classes(words)
        # An interpreter found on the PATH is not the bot, and may differ among a cluster's workers.
        if not code or program.name != words[0]:
            code.append(program)
        return cls(tuple(words), Path.cwd(), tuple(path.absolute() for path in code))

    def checksum(self) -> int:
        checksum = 0
        for path in self.code:
            try:
                checksum = zlib.crc32(path.read_bytes(), checksum)
            except OSError as error:
                raise _refusal(f"{str(path)!r}: {error.strerror}") from None
        return checksum


def is_command(player: object) -> bool:
    return isinstance(player, str) and player.startswith(PREFIX)


def refuse_other_language(file: str) -> None:
    """Says how to play a file that is not in Python."""
    path = Path(file)
    build, run = _WAYS_TO_RUN.get(path.suffix.lower(), ("", ""))
    if not run:
        if path.suffix.lower() not in ("", ".exe", ".out", ".sh") or not _is_code(path):
            return
        run = "{file}" if path.is_absolute() else "./{file}"
    parts = {"file": path, "folder": path.parent, "stem": path.stem}
    quoted = {name: shlex.quote(str(part)) for name, part in parts.items()}
    steps = f"compile it with `{build.format(**quoted)}`, and " if build else ""
    raise InvalidSpec(
        f"{brief(path.name)} is not Python. A bot in another language reads each position from "
        f"standard input and writes ROW,COLUMN, as docs/bots.md shows: {steps}"
        f"name it as {shlex.quote(PREFIX + run.format(**quoted))}. For the course's own shell, "
        "write worlds with `sapper generate SPEC -g opening -n 1000 -f uci -o worlds/`"
    )


def _words(text: str) -> list[str]:
    if os.path.isfile(text):  # noqa: PTH113 (Path raises on a long name)
        return [text]  # A path with spaces needs no quotes.
    try:
        words = shlex.split(text.replace("\\", "\\\\") if sys.platform == "win32" else text)
    except ValueError as error:
        raise _refusal(f"{str(error).lower()} in {brief(text)}") from None
    if not words or "\0" in text:
        raise _refusal("write a command after exec:, such as exec:./mybot")
    for word in filter(_FOR_A_SHELL.fullmatch, words):
        if word in text.split():
            raise _refusal(f"{brief(word)} needs a shell: write \"exec:sh -c 'COMMAND'\"")
    return [os.path.expanduser(word) for word in words]  # noqa: PTH111 (Path would drop a ./)


def _program(word: str) -> Path:
    if Path(word).suffix.lower() in _WAYS_TO_RUN and not shutil.which(word):
        refuse_other_language(word)
    if found := shutil.which(word):
        return Path(found)
    if not os.path.isfile(word):  # noqa: PTH113
        raise _refusal(f"there is no program {brief(word)}")
    if os.access(word, os.X_OK):
        raise _refusal(f"for the program in this folder, write {brief(f'{PREFIX}./{word}')}")
    raise _refusal(
        f"{brief(word)} is not executable: use chmod +x, or name its interpreter before it"
    )


def _is_code(path: Path) -> bool:
    """Other files among the arguments may be logs, which change with every run."""
    if not os.path.isfile(path):  # noqa: PTH113
        return False
    return path.suffix.lower() in _CODE_SUFFIXES or os.access(path, os.X_OK)


def _classes(words: list[str]) -> Iterator[Path]:
    """The jars on Java's class path, and the classes in the main class's package."""
    if "-jar" in words:
        return
    class_path = os.environ.get("CLASSPATH", ".")
    for option, value in pairwise(words):
        if option in _CLASS_PATH_OPTIONS:
            class_path = value
    for entry in map(Path, class_path.split(os.pathsep)):
        if entry.name == "*":
            yield from sorted(entry.parent.glob("*.jar"))
        elif entry.is_file():
            yield entry
        for name in filter(re.compile(r"\w[\w.]{0,200}").fullmatch, words[1:]):
            main = entry / f"{name.replace('.', '/')}.class"
            if main.is_file():
                yield from sorted(main.parent.glob("**/*.class" if "." in name else "*.class"))


def _refusal(cause: str) -> InvalidSpec:
    return InvalidSpec(f"cannot run the bot: {cause}")
