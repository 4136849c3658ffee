"""The parameters of a link. Links are only decoded, never fetched."""

import re
from urllib.parse import unquote

from sapper._base import brief
from sapper.errors import FormatError
from sapper.formats._lines import Line

_PARAMETER = re.compile(r"(?:^|[?&#\s<\"'(])(?:amp;)?([A-Za-z]+)=([^&#\s<>\"'\[\]]*)")


def parameters(lines: list[Line], *keys: str) -> dict[str, str]:
    """The parameters of the first link that has all of `keys`, or none."""
    for line in lines:
        if "=" in line.text:
            found = {key.lower(): unquote(value) for key, value in _PARAMETER.findall(line.text)}
            if all(key in found for key in keys):
                return found
    return {}


def is_there(lines: list[Line], *keys: str) -> bool:
    """Whether a link has all of `keys`. Alone, it may be cut off, and needs only the first."""
    alone = sum(bool(line.text.strip()) for line in lines) == 1
    return bool(parameters(lines, *keys) or (alone and parameters(lines, keys[0])))


def required(lines: list[Line], kind: str, *keys: str) -> dict[str, str]:
    for key in keys:
        if not parameters(lines, key):
            raise FormatError(f"this is not a whole {kind} link: it has no {key}=")
    if not (found := parameters(lines, *keys)):
        raise FormatError(f"the {kind} link is broken over several lines")
    return found


def bare(value: str) -> str:
    """A value without the punctuation of the sentence or the Markdown around its link."""
    return value.rstrip(").,;!?*")


def number(value: str, key: str) -> int:
    if not re.fullmatch("[0-9]{1,18}", bare(value)):
        raise FormatError(f"{key}= must be a whole number, not {brief(value)}")
    return int(bare(value))
