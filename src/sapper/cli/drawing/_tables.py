"""Tables of figures, in plain columns."""

from sapper._base import escaped
from sapper.cli._output import console, on_terminal


def print_table(header: list[str], rows: list[list[str]], labels: int) -> None:
    """The first `labels` columns are set to the left, and the figures to the right."""
    cells = [[escaped(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    sides = "<" * labels + ">" * (len(header) - labels)
    top, *body = ("  ".join(map("{:{}{}}".format, row, sides, widths)).rstrip() for row in cells)
    if on_terminal():
        console().print(top, style="bold", soft_wrap=True)
    else:
        print(top)
    print(*body, sep="\n", end="\n\n")
