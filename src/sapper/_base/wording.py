"""Values as they stand in a message."""


def escaped(text: object) -> str:
    """Text as one line that cannot steer a terminal."""
    if (line := str(text)).isprintable():
        return line
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in line)


def spreadsheet_text(text: str) -> str:
    """Text that a spreadsheet will not take for a formula."""
    text = escaped(text)
    return "'" + text if text.lstrip().startswith(tuple("=+-@")) else text


def brief(value: object) -> str:
    """A user's value as it may stand in a one-line message: escaped, and cut if long."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    text = " ".join(repr(value).splitlines())
    return text if len(text) <= 60 else text[:57] + "..."


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def percent(chance: float, places: int = 1, *, short: bool = False) -> str:
    """A chance that never rounds to a certainty. `short` is for tables: "<" in place of "under"."""
    text = f"{chance:.{places}%}"
    least = 10.0 ** -(places + 2)
    if chance > 0 and text == f"{0:.{places}%}":
        return f"{'<' if short else 'under '}{least:.{places}%}"
    if chance < 1 and text == f"{1:.{places}%}":
        return f"{'>' if short else 'over '}{1 - least:.{places}%}"
    return text
