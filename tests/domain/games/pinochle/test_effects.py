"""Every event changes the state, and `play` gives what `decide`, `evolve` and `follow` would."""

from random import Random

import pytest

from croupier.domain.engine.chance import pick
from croupier.domain.engine.events import AUDITOR
from croupier.domain.engine.shuffle import Shoe
from croupier.domain.games.pinochle import auction, cutthroat, double_deck, partnership, two_handed
from croupier.domain.games.pinochle.effects import EFFECTS
from croupier.domain.games.pinochle.events import EVENT_TYPES

GAMES = [module.GAME for module in (auction, cutthroat, double_deck, partnership, two_handed)]


def applied(hand, events):
    """Apply the events and all that follows, one by one, and return them all."""
    for event in events:
        hand.evolve(event)
    following = hand.follow()
    return [*events, *(applied(hand, following) if following else ())]


def test_every_event_has_an_effect():
    assert set(EFFECTS) == set(EVENT_TYPES)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_playing_a_move_is_deciding_it_and_applying_what_follows(game):
    seats, chance, endings = game.usual_seats[0], Random(1), set()
    setup = game.lone_hand(game.table_options({}, seats), seats, 1)
    for number in range(12):
        deal = game.deal(setup, Shoe(str(number), game.pack(setup.options), b"secret"))
        quick, plain = game.hand(setup, deal), game.hand(setup, deal)
        assert quick.proceed([]) == applied(plain, ())
        while seat := plain.to_move:
            move = game.grammar.read(pick(plain.legal(seat), chance))
            assert quick.play(seat, move) == applied(plain, plain.decide(seat, move))
            assert quick.view(AUDITOR) == plain.view(AUDITOR)
        endings.add(plain.view(AUDITOR).ending)
    assert "played" in endings
