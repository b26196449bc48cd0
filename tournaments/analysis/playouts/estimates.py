"""A mean, and how sure it is."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean

from msgspec import Struct

BATCHES = 12
_NORMAL = NormalDist().inv_cdf(0.975)
_STUDENT = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}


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
    reach = _student(freedom) * sqrt(variance / len(samples))
    return Estimate(round(mean, 4), (round(mean - reach, 4), round(mean + reach, 4)))


def _student(freedom: int) -> float:
    """Return the 97.5th percentile of Student's t. From 5 degrees up, Fisher's series is within 0.5%."""
    z = _NORMAL
    series = z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
    return _STUDENT.get(freedom, series)
