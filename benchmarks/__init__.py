"""Measures Sapper against its targets, and beside its peers. Run `python3 run.py benchmark`.

Each public module is one benchmark. It has a docstring, whose first line is its title, and a
`main()` that prints Markdown.
"""
