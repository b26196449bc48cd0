"""The tests that every game must pass. In a file that pytest collects, write:

    from croupier.testing import Conformance

    class TestNap(Conformance):
        game = "nap"

docs/adding-a-game.md lists what is checked.
"""

from .conformance import Conformance
from .playing import Played, cards_in, seen_by

__all__ = ["Conformance", "Played", "cards_in", "seen_by"]
