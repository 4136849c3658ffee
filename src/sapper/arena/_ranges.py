"""A range of densities, as in `30x16/10-30%` or `30x16/10-30%:2.5`."""

import re
from decimal import Decimal

from sapper._base import SIZE_PATTERN, brief
from sapper.errors import InvalidSpec
from sapper.spec import PERCENT_PATTERN, Spec

_RANGE = re.compile(
    rf"\s*(?P<size>{SIZE_PATTERN})\s*/\s*(?P<low>{PERCENT_PATTERN})\s*%?\s*(?:-|\.\.)\s*"
    rf"(?P<high>{PERCENT_PATTERN})\s*%(?:\s*:\s*(?P<step>{PERCENT_PATTERN})%?)?(?P<rest>.*)",
    re.IGNORECASE,
)
_MOST_STEPS = 1000


def is_range(text: str) -> bool:
    return _RANGE.fullmatch(text) is not None


def sizes_in_range(text: str) -> list[Spec]:
    """Empty if the text is no range. Densities that round to the same total give one size."""
    if not (found := _RANGE.fullmatch(text)):
        return []
    low, high, step = (Decimal(found[name] or 1) for name in ("low", "high", "step"))
    if not (step and 0 <= (high - low) / step <= _MOST_STEPS):
        raise InvalidSpec(
            f"the densities of {brief(text)} must rise in at most {_MOST_STEPS:,} steps, "
            "as in 30x16/10-30% or 30x16/10-30%:2"
        )
    densities = (low + step * steps for steps in range(int((high - low) / step) + 1))
    sizes = (Spec.parse(f"{found['size']}/{each:f}%{found['rest']}") for each in densities)
    return list(dict.fromkeys(sizes))
