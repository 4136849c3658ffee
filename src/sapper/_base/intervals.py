"""Confidence intervals."""

import math

Z_95 = 1.959963984540054  # 95% of a normal distribution lies within this many deviations.


def wilson_interval(wins: float, games: int) -> tuple[float, float]:
    """A share's 95% interval by Wilson's method, which holds near 0 and 1 too."""
    losses = games - wins
    centre = wins + Z_95**2 / 2
    reach = Z_95 * math.sqrt(wins * losses / games + Z_95**2 / 4)
    scale = games + Z_95**2
    low, high = (centre - reach) / scale, (centre + reach) / scale
    return low if wins else 0.0, high if losses else 1.0
