"""The conformance suite holds a game to the facts that it names."""

from copy import copy

import pytest

from croupier.domain.games.truco import events as ev
from croupier.infra.plugins import find_game
from croupier.plugin import Fact
from croupier.testing import Conformance


def first_card(events, dealer, seats):
    return {"face_up": any(hand[0][0].isdigit() for event in events[:1] for hand in event.hands)}


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"facts": (Fact("payout", "number", "x"),)}, "that name is taken"),
        ({"facts": (Fact("Big Bid", "number", "x"),)}, "with a-z"),
        ({"facts": (Fact("mood", "word", "x"),)}, "does not list the words"),
        ({"facts": ()}, "missing from facts"),
        ({"fact_events": (ev.Folded,)}, "missing from fact_events"),
        ({"hand_facts": lambda *_: {"folded": [9]}}, "does not fit"),
        (
            {
                "facts": (Fact("face_up", "truth", "x"),),
                "fact_events": (ev.HandDealt,),
                "hand_facts": first_card,
            },
            "the public is not shown",
        ),
    ],
)
def test_a_flaw_in_a_games_facts_is_named(changes, complaint):
    suite = Conformance()
    suite.game = copy(find_game("truco"))
    vars(suite.game).update(changes)
    with pytest.raises(AssertionError, match=complaint):
        suite.test_the_facts_of_a_hand_are_public_and_as_named()
