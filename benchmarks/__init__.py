"""Measures Sapper, beside its peers. Run `python3 run.py benchmark`.

Each public module is one benchmark, and one section of docs/figures.md. Its docstring is the
section's title and method, and its `main()` prints the tables in Markdown.
"""
