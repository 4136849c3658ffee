"""Grids as people post and type them.

Each line is shown to be words, a fact or a rule, or else it is a row (`_posted`). Each way to take
the rows, with or without labels, margins or a border, and to cut them into cells is a draft
(`_drafts`, `_cuts`). Each dialect that has a draft's symbols makes a candidate of it, and the
game's logic strikes candidates out (`_choice`). One survivor is the answer, and several are
offered. A candidate never wins silently against a survivor that has more cells.
"""
