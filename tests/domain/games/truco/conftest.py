import pytest

from support.hands import Played


@pytest.fixture
def dealt():
    """A hand from each seat's cards, seat 1's first. The last seat deals, so seat 1 is mano."""

    def deal(*hands, score=(0, 0), previous="none", **options):
        cards = {str(seat): held for seat, held in enumerate(hands, start=1)}
        before = {"score": score, "previous": previous}
        return Played({"game": "truco", "deal": cards, "before": before, "options": options})

    return deal
