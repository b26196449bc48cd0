"""A mean, and how sure it is."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean

from msgspec import Struct

from ...student import t_95

BATCHES = 12


class Estimate(Struct, frozen=True):
    mean: float
    interval: tuple[float, float] | None
    """The 95% interval of the mean. None after a single playout."""


def estimate(values: Sequence[float], chained: bool = False) -> Estimate:
    """`chained` values resemble their neighbours, so the interval comes from the means of long runs."""
    mean, size = fmean(values), len(values)
    samples: Sequence[float] = values
    if chained and size > BATCHES:
        samples = [fmean(values[size * n // BATCHES : size * (n + 1) // BATCHES]) for n in range(BATCHES)]
    if (freedom := len(samples) - 1) < 1:
        return Estimate(round(mean, 4), None)
    variance = sum((sample - mean) ** 2 for sample in samples) / freedom
    reach = t_95(freedom) * sqrt(variance / len(samples))
    return Estimate(round(mean, 4), (round(mean - reach, 4), round(mean + reach, 4)))
