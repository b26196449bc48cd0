"""How much the server takes on. No limit goes by address, for a proxy or a hall gives everyone the same."""

import math
import sys
import time
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from starlette.exceptions import HTTPException

from ...domain.language import tr, tr_later

MOST_CONNECTIONS = 8192
FEWEST_CONNECTIONS = 16
SPARE_DESCRIPTORS = 96
"""For the store, the child processes, and connections that have been accepted but not yet counted."""


def allow_connections() -> int:
    """Raise this process's limit on open files as far as is of use. Return how many connections then fit."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    wanted = MOST_CONNECTIONS + SPARE_DESCRIPTORS
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if 0 <= soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return max(FEWEST_CONNECTIONS, allowed - SPARE_DESCRIPTORS)


class Places:
    """A limit on things that go on at once.

    Each holder of a token has `each` places of their own, and beyond those counts as one of the `public`.
    All together take `most`, which is more than `public`, so the public never shuts a holder out.
    """

    def __init__(self, refusal: str, *, public: int, each: int, most: int) -> None:
        self._refusal, self._public, self._each, self._most = refusal, public, each, most
        self._taken = Counter[Hashable]()
        self._total = 0

    @property
    def open_to_all(self) -> bool:
        return self._taken[None] < self._public and self._total < self._most

    @contextmanager
    def taken_by(self, holder: Hashable) -> Iterator[None]:
        """Hold a place, for the public if `holder` is None. Raises a 503 if there is none."""
        if self._taken[holder] >= self._each:
            holder = None
        if self._total >= self._most or (holder is None and not self.open_to_all):
            raise HTTPException(503, tr(self._refusal), {"Retry-After": "2"})
        self._taken[holder] += 1
        self._total += 1
        try:
            yield
        finally:
            self._total -= 1
            self._taken[holder] -= 1
            if not self._taken[holder]:
                del self._taken[holder]


class Limits:
    """The places for a number of connections. The public can keep only about three quarters of them busy."""

    def __init__(self, connections: int) -> None:
        self.streams = Places(
            tr_later("The server has as many streams of events as it takes. Try again."),
            public=connections // 2,
            each=4,
            most=connections * 7 // 8,
        )
        busy = tr_later("The server has as many requests waiting as it takes. Try again.")
        costly = tr_later("The server has as many costly reads waiting as it takes. Try again.")
        self.reads = Places(busy, public=connections // 8, each=16, most=connections)
        self.writes = Places(busy, public=connections // 16, each=32, most=connections)
        self.costly = Places(costly, public=8, each=2, most=32)
        self.directors_costly = Places(costly, public=8, each=0, most=8)
        self.analyses = Places(
            "The server has as many analyses waiting as it takes. Try again.", public=4, each=0, most=4
        )
        self.sign_ups = RateLimit(
            tr_later("There are too many sign-ups just now. Try again in {seconds} s."), most=100, seconds=60
        )
        too_fast = tr_later("This card has sent too much just now. Try again in {seconds} s.")
        self.score_reports = RateLimit(too_fast, most=20, seconds=60)
        self.score_screens = RateLimit(too_fast, most=240, seconds=60)
        self.changes_of_mind = RateLimit(
            tr_later("There are too many comings and goings. Try again in {seconds} s."), most=6, seconds=60
        )


class RateLimit:
    """Allows `most` of something at once for each key, and then `most` more in every `seconds`."""

    def __init__(self, refusal: str, most: int, seconds: float) -> None:
        self._refusal, self._gap, self._burst = refusal, seconds / most, seconds - seconds / most
        self._rested_at: dict[Hashable, float] = {}
        """When each key will have its whole allowance again. The key that was longest unused is first."""

    def count(self, key: Hashable = None) -> None:
        """Count one more, on the event loop's thread. Raises a 429, and counts nothing, if it is too many."""
        now = time.monotonic()
        while self._rested_at and self._rested_at[oldest := next(iter(self._rested_at))] <= now:
            del self._rested_at[oldest]
        rested_at = max(now, self._rested_at.get(key, now))
        # Rounding keeps the sum of the gaps from refusing the last of an allowance.
        if (wait := math.ceil(round(rested_at - now - self._burst, 3))) > 0:
            raise HTTPException(429, tr(self._refusal, seconds=wait), {"Retry-After": str(wait)})
        self._rested_at.pop(key, None)
        self._rested_at[key] = rested_at + self._gap
