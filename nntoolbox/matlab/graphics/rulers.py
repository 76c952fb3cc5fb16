"""The limits and ticks of one axis, as MATLAB picks them."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.language.indexing import Array
from nntoolbox.plots.canvas import LARGEST

# An extent has a row for each of these (c is the scale of colours), and in it the least value,
# minus the greatest, and the least positive one. So the extent of several is their minimum.
DIMENSIONS = "xyzc"
NOTHING = np.full((len(DIMENSIONS), 3), np.inf)
MOST_STEPS = 10
ROUND_OFF = 1e-9  # Of a step: 0.1 * 3 must not open a new one.
PLAIN_POWERS = (-3, 5)  # Ticks beyond these powers of ten share an exponent.


def extent_of(**data: Any) -> Array:
    """The extent of the finite values given for each dimension."""
    extent = NOTHING.copy()
    for letter, values in data.items():
        values = np.asarray(values, float)
        values = values[abs(values) < LARGEST]
        candidates = (values, -values, values[values > 0])
        extent[DIMENSIONS.index(letter)] = [part.min(initial=np.inf) for part in candidates]
    return extent


def round_step(low: float, high: float, most: int = MOST_STEPS) -> float:
    """The least of 1, 2 or 5 times a power of ten whose multiples enclose a range in so many."""
    power = 10.0 ** math.floor(math.log10((high - low) / most))
    steps = [factor * power for factor in (1, 2, 5, 10, 20, 50)]
    return next(s for s in steps if np.ptp(multiples_around(low, high, s)) <= most)


def multiples_around(low: float, high: float, step: float) -> tuple[float, float]:
    """Which multiples of `step` enclose a range."""
    return np.floor(low / step + ROUND_OFF), np.ceil(high / step - ROUND_OFF)


def tidy(number: float) -> float:
    """A multiple of a step, without the round-off of multiplying."""
    return float(f"{number:.15g}") + 0.0


def limits_for(
    extent: Array, asked: Sequence[float], steps: int, *, is_log: bool, is_tight: bool
) -> tuple[float, float]:
    """The ends that were `asked` for, with the infinite ones taken from the data."""
    low, high = extent[2 if is_log else 0], -extent[1]
    if not low <= high:
        low, high = (1, 10) if is_log else (0, 1)
    has_low, has_high = (bool(np.isfinite(end) and (end > 0 or not is_log)) for end in asked)
    if has_low and has_high:
        return asked[0], asked[1]
    low, high = asked[0] if has_low else low, asked[1] if has_high else high
    if high - low <= 1e-13 * abs(high):
        middle = high if has_high else low
        room = max(1, 1e-6 * abs(middle))
        low, high = (middle / 10, middle * 10) if is_log else (middle - room, middle + room)
    elif is_tight or has_low or has_high:
        pass
    elif is_log:
        low, high = (10.0**end for end in multiples_around(math.log10(low), math.log10(high), 1))
    else:
        step = round_step(low, high, steps)
        low, high = (tidy(end * step) for end in multiples_around(low, high, step))
    return asked[0] if has_low else low, asked[1] if has_high else high


def mark_automatically(axis: Any, limits: Sequence[float], steps: int) -> None:
    """Put ticks at round numbers, written without trailing zeros."""
    from matplotlib import ticker

    if axis.get_scale() == "log":
        axis.set_major_locator(ticker.LogLocator())
        axis.set_major_formatter(ticker.LogFormatterSciNotation())
        return
    axis.set_major_locator(ticker.MaxNLocator(steps, steps=[1, 2, 5, 10]))
    if PLAIN_POWERS[0] < math.log10(max(map(abs, limits))) < PLAIN_POWERS[1]:
        axis.set_major_formatter(ticker.FuncFormatter(tick_text))
    else:
        formatter = ticker.ScalarFormatter(useOffset=False, useMathText=True)
        formatter.set_powerlimits((0, 0))
        axis.set_major_formatter(formatter)


def tick_text(value: float, position: int | None = None) -> str:
    """The label of a tick."""
    return f"{round(value, 14) + 0.0:.10g}"


def shown_ticks(axis: Any) -> list[float]:
    """The ticks that lie within the limits."""
    low, high = sorted(axis.get_view_interval())
    slack = ROUND_OFF * (low if axis.get_scale() == "log" else high - low)
    return [tidy(tick) for tick in axis.get_majorticklocs() if low - slack <= tick <= high + slack]
