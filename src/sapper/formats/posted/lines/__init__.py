"""Stage 1: every line of a text is a sentence, a fact or a rule, or else it is a row."""

from sapper.formats.posted.lines._beside import ADVICE
from sapper.formats.posted.lines._facts import (
    is_fact,
    numbers_in,
    require_cut_off_kept,
    sides_named_in,
    stated,
)
from sapper.formats.posted.lines._grids import groupings
from sapper.formats.posted.lines._keyed import with_keyed_words, words_for_cells
from sapper.formats.posted.lines._lists import starts_with_list, unlisted
from sapper.formats.posted.lines._post import Post
from sapper.formats.posted.lines._rulers import columns_in, margin_of
from sapper.formats.posted.lines._strokes import is_stroke
from sapper.formats.posted.lines._words import has_words, ink, outline

__all__ = [
    "ADVICE",
    "Post",
    "columns_in",
    "groupings",
    "has_words",
    "ink",
    "is_fact",
    "is_stroke",
    "margin_of",
    "numbers_in",
    "outline",
    "require_cut_off_kept",
    "sides_named_in",
    "starts_with_list",
    "stated",
    "unlisted",
    "with_keyed_words",
    "words_for_cells",
]
