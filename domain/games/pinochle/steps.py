"""The steps that most of the games share: the deal, trumps, meld, tricks and the score."""

from collections.abc import Iterable, Sequence
from functools import cache

from ...engine.cards import Card
from ...engine.events import Event, Seat
from ...engine.moves import Legal, Move
from . import events as ev
from .melds import Melded
from .pack import ONE_OF_EACH, SUITS, arranged, lowest_first, suit_length
from .state import State
from .step import Step, not_held
from .tricks import CardSet

_PLAY = {card: f"play {card}" for card in ONE_OF_EACH}
_TRUMP = {suit: f"trump {suit}" for suit in SUITS}


def best_meld(state: State, seat: Seat, trump: str) -> Melded:
    """The seat's meld, from as many of its cards as it may keep (AP-8)."""
    return state.rules.melds.best(state.held[seat], state.rules.hand_size, trump)


class DealCards(Step):
    name = "deal"

    def due(self, state: State) -> bool:
        return state.dealt is None

    def follow(self, state: State) -> Sequence[Event]:
        piles = state.deal.piles
        hands = [piles.get(str(seat), ()) for seat in state.seats]
        return (ev.HandDealt(tuple(hands), piles.get("widow", ())),)


class NameTrumps(Step):
    name = "trump"
    verbs = ("trump",)

    def suits(self, state: State) -> Sequence[str]:
        return SUITS

    def due(self, state: State) -> bool:
        return not state.trump

    def decide(self, state: State, seat: Seat, move: Move) -> Sequence[Event]:
        return (ev.TrumpNamed(seat, move.words[0]),)

    def legal(self, state: State, seat: Seat) -> Legal:
        return [*map(_TRUMP.__getitem__, self.suits(state))]

    def default(self, state: State, seat: Seat) -> str:
        def merit(suit: str) -> tuple[int, int]:
            return best_meld(state, seat, suit).points, suit_length(state.held[seat], suit)

        return _TRUMP[max(self.suits(state), key=merit)]


class ShowMelds(Step):
    """Count and show each meld that is not yet shown (PN-8)."""

    name = "meld"
    outlasts_play = True

    def melders(self, state: State) -> Sequence[Seat]:
        if not state.trump:
            return ()
        return (state.bidder,) if state.rules.only_bidder_melds else state.players

    def count(self, state: State, seat: Seat) -> Melded:
        return best_meld(state, seat, state.trump)

    def to_show(self, state: State) -> list[Seat]:
        return [seat for seat in self.melders(state) if seat not in state.melds]

    def due(self, state: State) -> bool:
        return len(state.melds) < len(self.melders(state))

    def follow(self, state: State) -> Sequence[Event]:
        return [self.show(seat, self.count(state, seat)) for seat in self.to_show(state)]

    def show(self, seat: Seat, melded: Melded) -> ev.MeldShown:
        return ev.MeldShown(seat, melded.points, melded.melds, melded.cards)


class CallOffPlay(Step):
    """End the hand if the bidder's meld has already decided it (AP-9, DD-6)."""

    name = "meld"

    def _ending(self, state: State) -> ev.Ending | None:
        meld = state.by_side(state.meld)[state.side_of(state.bidder)]
        return state.rules.no_play(state.bid, state.trump, meld)

    def due(self, state: State) -> bool:
        return self._ending(state) is not None

    def follow(self, state: State) -> Sequence[Event]:
        ending = self._ending(state)
        return (ev.PlayCalledOff(state.bidder, ending),) if ending else ()


def any_play(held: Iterable[Card]) -> list[str]:
    """Return the move that plays each of the cards. Twins lie side by side, and are listed once."""
    moves, last = [], ""
    for card in held:
        if card != last:
            moves.append(_PLAY[card])
            last = card
    return moves


@cache
def _forced_plays(cards: CardSet) -> tuple[str, ...]:
    """The cards are of one suit, so there are only 252 such sets."""
    return tuple(any_play(arranged(cards)))


def play_card(state: State, seat: Seat, card: Card) -> ev.CardPlayed:
    """Judge a card from the seat that is to play (PN-11 to PN-13)."""
    if card in (state.forced or state.held[seat]):
        return ev.CardPlayed(seat, card)
    held = state.held[seat]
    raise state.trick.refusal(seat, card, held) if card in held else not_held(state, seat, card)


def win_trick(state: State) -> ev.TrickWon:
    trick, counting = state.trick, state.rules.counting
    if state.held[trick.winner]:
        return ev.TrickWon(trick.winner, counting.points(trick.cards), False)
    return ev.TrickWon(trick.winner, counting.points(trick.cards) + counting.last_trick, True)


class PlayTricks(Step):
    name = "play"
    verbs = ("play",)
    plays_out = True

    def due(self, state: State) -> bool:
        return True

    def turn(self, state: State) -> Seat | None:
        return state.to_play

    def follow(self, state: State) -> Sequence[Event]:
        return (win_trick(state),)

    def decide(self, state: State, seat: Seat, move: Move) -> Sequence[Event]:
        return (play_card(state, seat, move.words[0]),)

    def legal(self, state: State, seat: Seat) -> Legal:
        return [*_forced_plays(state.forced)] if state.forced else any_play(state.held[seat])

    def default(self, state: State, seat: Seat) -> str:
        return _PLAY[lowest_first(state.forced or state.held[seat])[0]]


class LeadOrConcede(PlayTricks):
    """The first lead, which is the bidder's last chance to concede (AP-11, PP-4, CP-5)."""

    plays_out = False

    def __init__(self) -> None:
        super().__init__(or_concede=True)

    def due(self, state: State) -> bool:
        return not state.trick.cards


class Score(Step):
    name = "score"
    outlasts_play = True

    def due(self, state: State) -> bool:
        return state.scored is None

    def follow(self, state: State) -> Sequence[Event]:
        rules, played = state.rules, state.ending == "played"
        points, saved, buried = state.by_side(state.points), (True,) * state.sides, 0
        if played:
            # Buried cards count, but do not help to save the meld (CP-7).
            saved = tuple(map(rules.saving.met_by, state.by_side(state.tricks), points))
            buried = rules.counting.points(state.buried)
            points[state.side_of(state.bidder)] += buried
        scored = ev.HandScored(
            state.ending or "played",
            state.bidder or None,
            state.bid,
            state.trump or None,
            tuple(state.by_side(state.meld)),
            tuple(points),
            saved,
            buried,
        )
        if state.buried and not state.buried_shown:
            return ev.BuriedShown(state.bidder, state.buried), scored
        return (scored,)
