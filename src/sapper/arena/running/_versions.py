"""The version of each part of Sapper that decides a run's totals. Checkpoints store them by name.

A version is a number, and then a fingerprint of what the part does on fixed seeds, to which
tests/engine/test_versions.py holds it. Raise the number whenever a part plays or deals
differently, even in games so rare that the fingerprint stays.
"""

# A change in how one of these is counted does not stop a run: it makes that count unknown.
COUNTS = ("avoidable_losses", "needless_guesses", "proven_mines", "excess_risk")

# These record what was released, and never change.
_OF_0_2_0 = {
    "the player simple": "1-6578cb46",
    "the player matrix": "1-b6141b5d",
    "the player tank": "1-9ee8c9f7",
    "the player safest": "1-9ee8c9f7",
    "the player strong": "1-07c8ab70",
    "the player best": "1-070175ff",
    "the generator classic": "1-fa30a249",
    "the generator opening": "1-451b16f9",
    "the generator no-guess": "1-c4f94be0",
    "the method repair": "1-d3cd4c4c",
    "the dealing of hard boards": "1-1216fb2e",
    "the dealing by rating": "1-8b8c9b4a",
    "the dealing of boards rated 1": "0",
    "the dealing by 3BV": "1-db470100",
    "the first click on a board with no start": "1-c3cd010b",
    "the rules for course agents": "1-74228ade",
    "avoidable_losses": "1-a915f4c2",
    "needless_guesses": "1-e31b7480",
    "proven_mines": "1-6313d317",
    "excess_risk": "1-24ecbf06",
}
_OF_0_1_0 = {part: version for part, version in _OF_0_2_0.items() if part != "proven_mines"} | {
    "the player strong": "0",
    "the player best": "0",
    "the dealing of hard boards": "0",
    "the first click on a board with no start": "0",
    "the rules for course agents": "0",
}
RELEASED = {"0.1.0": _OF_0_1_0, "0.2.0": _OF_0_2_0}

# Today's. A part that has changed since 0.2.0 is listed here.
VERSIONS: dict[str, str] = {
    **_OF_0_2_0,
    "the player strong": "4-51d298d3",
    "the player best": "3-d134d9f8",
    "the dealing of boards rated 1": "2-801517fe",
    "avoidable_losses": "2-471b95ee",
    "needless_guesses": "2-8a6ab14e",
    "excess_risk": "2-20199f3a",
}
