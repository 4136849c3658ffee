"""Puts the library's messages in JavaScript's words. They are written for Python and the shell."""

import re

_NAMES = {"None": "null", "True": "true", "False": "false", "a dict": "an object"}
# Quoted text is the user's own. It is matched too, so that no name is found within it.
_NAME = re.compile(rf"""(?<!\w)(?:'[^']*'|"[^"]*"|(?:{"|".join(_NAMES)})\b)""")
_PHRASES = {
    r" \([^()]* in Python\)": "",
    r"--from ([\w:-]+) --symbols='([^']*)'": r'{ format: "\1", symbols: "\2" }',
    r"--from ([\w:-]+)": r'{ format: "\1" }',
    r"--symbols='([^']*)'": r'{ symbols: "\1" }',
    r"--from\b": 'the option "format"',
    r"--cut-off\b": 'the option "cut_off"',
    r"--(symbols|mines)\b": r'the option "\1"',
    r"\((\w+, \w+)\) pair": r"[\1] pair",
}


def in_javascript(message: str) -> str:
    for phrase, replacement in _PHRASES.items():
        message = re.sub(phrase, replacement, message)
    return _NAME.sub(lambda found: _NAMES.get(found[0], found[0]), message)
