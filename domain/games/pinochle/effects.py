"""What each event does to the state of a hand. An effect only records: the steps do the judging."""

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias, TypeVar

from ...engine.cards import Card
from ...engine.events import Event, Seat
from . import events as ev
from .melds import NO_TRUMPS, Meld
from .pack import arranged, put_in_place, without
from .state import State, Tabled

Effect: TypeAlias = Callable[[State, Any], None]
AnEffect = TypeVar("AnEffect", bound=Effect)

EFFECTS: dict[type[Event], Effect] = {}
"""By the type of the event. A `match` would try the types one by one, for every event of every hand."""


def _on(*kinds: type[Event]) -> Callable[[AnEffect], AnEffect]:
    def register(effect: AnEffect) -> AnEffect:
        EFFECTS.update(dict.fromkeys(kinds, effect))
        return effect

    return register


# The deal and the auction.


@_on(ev.HandDealt)
def hand_dealt(state: State, event: ev.HandDealt) -> None:
    state.dealt, state.widow = event, event.widow
    for seat, cards in enumerate(event.hands, 1):
        state.held[seat] = arranged(cards)


@_on(ev.Passed)
def passed(state: State, event: ev.Passed) -> None:
    state.calls[event.seat] = None
    if event.seat in state.waiting:
        state.waiting.remove(event.seat)
    if not state.waiting:
        state.ending = "thrown-in"


@_on(ev.BidMade)
def bid_made(state: State, event: ev.BidMade) -> None:
    state.calls[event.seat] = state.bid = event.points
    if event.seat in state.waiting:
        state.waiting.remove(event.seat)
    state.waiting.append(event.seat)


@_on(ev.AuctionWon, ev.DealerStuck)
def auction_ended(state: State, event: ev.AuctionWon | ev.DealerStuck) -> None:
    state.bidder = state.to_play = event.seat
    state.bid = event.points


# Between the auction and the first lead.


@_on(ev.Looked)
def looked(state: State, event: ev.Looked) -> None:
    state.looked = True


@_on(ev.WidowTurned)
def widow_turned(state: State, event: ev.WidowTurned) -> None:
    state.widow = ()
    _take(state, event.seat, event.cards)
    _show(state, event.seat, event.cards)


@_on(ev.TrumpNamed)
def trump_named(state: State, event: ev.TrumpNamed) -> None:
    state.trump = event.suit


@_on(ev.LastCardShown)
def last_card_shown(state: State, event: ev.LastCardShown) -> None:
    state.trump = event.card[1]
    _show(state, event.seat, [event.card])


@_on(ev.DixSwapped)
def dix_swapped(state: State, event: ev.DixSwapped) -> None:
    state.swap = event
    for seat, old, new in (event.seat, event.dix, event.card), (event.dealer, event.card, event.dix):
        _give_up(state, seat, [old])
        _take(state, seat, [new])
        _show(state, seat, [new])


@_on(ev.CardsGiven)
def cards_given(state: State, event: ev.CardsGiven) -> None:
    state.gifts += 1
    _give_up(state, event.seat, event.cards)
    _take(state, event.partner, event.cards)


@_on(ev.MeldAnnounced)
def meld_announced(state: State, event: ev.MeldAnnounced) -> None:
    state.meld[event.seat] = event.points


@_on(ev.CardsBuried)
def cards_buried(state: State, event: ev.CardsBuried) -> None:
    state.buried = event.cards
    _give_up(state, event.seat, event.cards)


@_on(ev.MeldShown)
def meld_shown(state: State, event: ev.MeldShown) -> None:
    state.meld[event.seat], state.melds[event.seat] = event.points, event.melds
    # A dix that the dealer took in a swap is known too, but is no part of its meld (PP-9).
    swapped = (state.swap.dix,) if state.swap and state.swap.dealer == event.seat else ()
    _show(state, event.seat, event.cards + swapped)


@_on(ev.BoardMissed)
def board_missed(state: State, event: ev.BoardMissed) -> None:
    state.meld[event.seat], state.melds[event.seat] = 0, ()
    if event.aces:
        state.aces_announced.append(event.seat)


# The tricks.


@_on(ev.CardPlayed)
def card_played(state: State, event: ev.CardPlayed) -> None:
    seat, card, trick = event.seat, event.card, state.trick
    # An effect refuses nothing. `suppress` would cost more than all the rest of this function.
    try:  # noqa: SIM105
        state.held[seat].remove(card)
    except ValueError:
        pass
    if seat in state.shown and card in state.shown[seat]:
        state.shown[seat].remove(card)
    if state.tabled and card in (on_table := state.on_table(seat)):
        del state.tabled[seat][on_table.index(card)]
    trick.add(seat, card, state.trump)
    if (follower := state.left_of[seat]) == trick.seats[0]:
        state.to_play = state.forced = None
    else:
        state.to_play = follower
        state.forced = trick.forced(state.held[follower])


@_on(ev.TrickWon)
def trick_won(state: State, event: ev.TrickWon) -> None:
    state.to_play = seat = event.seat
    state.trick.gather(seat)
    state.tricks[seat] += 1
    state.points[seat] += event.points
    if event.last:
        state.ending = "played"
    elif state.face_up:
        state.to_draw, state.melded_this_turn = [seat, state.left_of[seat]], False


# The drawing and melding of the two-handed game.


@_on(ev.TrumpTurned)
def trump_turned(state: State, event: ev.TrumpTurned) -> None:
    state.drawn.append(event.card)
    state.face_up, state.trump = event.card, event.card[1]


@_on(ev.CardDrawn)
def card_drawn(state: State, event: ev.CardDrawn) -> None:
    state.drawn.append(event.card)
    _draw(state, event.seat, event.card)


@_on(ev.FaceUpTaken)
def face_up_taken(state: State, event: ev.FaceUpTaken) -> None:
    state.face_up = None
    _draw(state, event.seat, event.card)


@_on(ev.MeldTabled)
def meld_tabled(state: State, event: ev.MeldTabled) -> None:
    tabled = state.tabled.setdefault(event.seat, [])
    for place, earlier in enumerate(tabled):
        if place in event.reused:
            earlier.served.append(event.meld.name)
    tabled += [Tabled(card, [event.meld.name]) for card in event.fresh]
    state.melded_this_turn = True
    _score(state, event.seat, event.meld)


@_on(ev.DixScored)
def dix_scored(state: State, event: ev.DixScored) -> None:
    seat, dix = event.seat, event.dix
    if event.how == "exchanged":
        state.face_up = dix
        _give_up(state, seat, [dix])
        _take(state, seat, [event.face_up])
    elif event.how == "tabled":
        state.tabled.setdefault(seat, []).append(Tabled(dix, []))
    _score(state, seat, Meld("dix", event.points, (dix,)))


# The ways in which a hand ends.


@_on(ev.Folded)
def folded(state: State, event: ev.Folded) -> None:
    state.ending = "folded"


@_on(ev.Conceded)
def conceded(state: State, event: ev.Conceded) -> None:
    state.ending = "conceded"


@_on(ev.PlayCalledOff)
def play_called_off(state: State, event: ev.PlayCalledOff) -> None:
    state.ending = event.ending


@_on(ev.Reneged)
def reneged(state: State, event: ev.Reneged) -> None:
    state.offender, state.ending = event.seat, "renege"


@_on(ev.BuriedShown)
def buried_shown(state: State, event: ev.BuriedShown) -> None:
    state.buried_shown = True


@_on(ev.HandScored)
def hand_scored(state: State, event: ev.HandScored) -> None:
    state.scored, state.ending = event, event.ending
    state.bidder, state.bid, state.trump = event.bidder or 0, event.bid, event.trump or NO_TRUMPS


def _take(state: State, seat: Seat, cards: Iterable[Card]) -> None:
    for card in cards:
        put_in_place(card, state.held[seat])


def _give_up(state: State, seat: Seat, cards: Iterable[Card]) -> None:
    state.held[seat] = without(state.held[seat], cards)
    # Keeping what is left of the shown cards would betray which of them were buried.
    state.shown[seat] = []


def _show(state: State, seat: Seat, cards: Iterable[Card]) -> None:
    shown = state.shown.setdefault(seat, [])
    shown += without(cards, shown) if shown else cards


def _draw(state: State, seat: Seat, card: Card) -> None:
    _take(state, seat, (card,))
    del state.to_draw[:1]


def _score(state: State, seat: Seat, meld: Meld) -> None:
    state.meld[seat] = state.meld.get(seat, 0) + meld.points
    state.melds[seat] = (*state.melds.get(seat, ()), meld)
