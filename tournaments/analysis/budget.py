"""The time that an analysis may take."""

import time

from ...domain.errors import BadInput

MOST_SECONDS = 24 * 60 * 60
MORE_TIME = "The time ran out. Allow more with --seconds."


def check_seconds(seconds: float) -> None:
    if not 0 < seconds <= MOST_SECONDS:
        raise BadInput(f"--seconds must be more than 0 and at most {MOST_SECONDS} (a day), not {seconds:g}.")


class Budget:
    """Counts down from when it is made."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self.restart()

    def restart(self) -> None:
        self._deadline = time.monotonic() + self._seconds

    @property
    def left(self) -> float:
        return max(0.0, self._deadline - time.monotonic())


def out_of_time() -> str:
    """Return what to tell a user whose search was cut short."""
    from .solver.compiling import IS_COMPILED

    if IS_COMPILED:
        return MORE_TIME
    return (
        "The time ran out. The solver is far faster with the analysis extra: "
        'pip install ".[analysis]". Or allow more with --seconds.'
    )
