"""Grids as people post them and programs print them. A text goes through four stages.

1. `lines` accounts for every line. It is a sentence, a fact or a rule, or else it is a row.
2. `cells` lists each way to cut the rows into a rectangle of cells. Each way is a draft.
3. `meanings` lists what a draft's symbols may mean. Each meaning makes a candidate.
4. `choice` lets the game's logic strike candidates out. One survivor is the answer.

`_read` leads a text through them. What Sapper itself draws on a terminal is read by `_screen`.
"""

from sapper._lazy import names_in_stub

__getattr__, __dir__, __all__ = names_in_stub(__name__, __file__)
