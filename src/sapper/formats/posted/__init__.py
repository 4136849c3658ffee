"""Grids as people post and type them.

Each line is shown to be words, a fact or a rule, or else it is a row (`_rows`, with `_words`,
`_facts` and `_likeness`). `_posted` groups the rows into grids. Each way to take them,
with or without labels, margins or a border, and to cut them into cells is a draft (`_drafts`,
`_labels`, `_cuts`). Each dialect that has a draft's symbols makes a candidate of it, and the game's
logic strikes candidates out (`_choice`). One survivor is the answer, and several are offered. A
candidate never wins silently against a survivor that has more cells.
"""
