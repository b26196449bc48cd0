"""Student's t, for a 95% interval. SciPy would be a heavy dependency for one percentile."""

from functools import cache
from math import cos, pi, sin, sqrt, tan
from statistics import NormalDist

_SERIES_FROM = 100


@cache
def t_95(freedom: int) -> float:
    """Return how many standard errors a 95% interval reaches to each side, to nine decimals."""
    if freedom >= _SERIES_FROM:
        return _by_series(freedom)
    low, high = 0.0, pi / 2
    for _ in range(60):
        angle = (low + high) / 2
        low, high = (angle, high) if _chance_within(angle, freedom) < 0.95 else (low, angle)
    return sqrt(freedom) * tan(low)


def _chance_within(angle: float, freedom: int) -> float:
    """Return the chance that t is no further from 0 than sqrt(freedom) x tan(angle)."""
    odd = freedom % 2
    total, term = 0.0, cos(angle) ** odd
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= cos(angle) ** 2 * (power + 1) / (power + 2)
    return (angle + sin(angle) * total) * 2 / pi if odd else sin(angle) * total


def _by_series(freedom: int) -> float:
    """Return the percentile by Fisher's expansion about the normal's."""
    z = NormalDist().inv_cdf(0.975)
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return sum(term / freedom**power for power, term in enumerate(terms))
