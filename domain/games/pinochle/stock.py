"""The first half of a two-handed hand: the turn-up, free tricks, melding and drawing (TP-1 to TP-9)."""

from collections.abc import Iterable, Iterator, Sequence
from types import MappingProxyType

from ...engine.cards import FRENCH, Card, Cards
from ...engine.events import Event, Seat
from ...engine.moves import Legal, Move
from ...errors import IllegalMove
from ...language import tr
from . import events as ev
from .melds import DIX, ROYAL_MARRIAGE, RUN, Meld, MeldTable
from .pack import SUITS, dix_of, lowest_first, without
from .state import State, Tabled
from .step import Step, check_held, not_held
from .steps import PlayTricks, any_play

WINNERS_VERBS = ("meld", "dix", "draw")


class TurnTrump(Step):
    name = "turn-up"

    def due(self, state: State) -> bool:
        return not state.trump

    def follow(self, state: State) -> Sequence[Event]:
        card = state.deal.stock.card(0)
        if card == dix_of(card[1]):
            return ev.TrumpTurned(card), ev.DixScored(state.dealer, DIX, card, "turned", card)
        return (ev.TrumpTurned(card),)


class FreeTrick(PlayTricks):
    """One trick to which either seat may play any card (TP-2)."""

    misplaced = MappingProxyType(dict.fromkeys(WINNERS_VERBS, "TP-3"))
    plays_out = False

    def decide(self, state: State, seat: Seat, move: Move) -> Sequence[Event]:
        if (card := move.words[0]) not in state.held[seat]:
            raise not_held(state, seat, card)
        return (ev.CardPlayed(seat, card),)

    def legal(self, state: State, seat: Seat) -> Legal:
        return any_play(state.held[seat])

    def default(self, state: State, seat: Seat) -> str:
        return any_play(lowest_first(state.held[seat]))[0]

    def due(self, state: State) -> bool:
        return not state.to_draw


class WinnersTurn(Step):
    """The winner of a trick may meld and score the dix, and then draws for both seats (TP-3)."""

    name = "draw"
    verbs = WINNERS_VERBS
    misplaced = MappingProxyType(dict.fromkeys((*WINNERS_VERBS, "play"), "TP-3"))

    def __init__(self, table: MeldTable, double_pinochle: bool) -> None:
        super().__init__()
        self._melds: dict[str, list[Meld]] = {trump: [] for trump in SUITS}
        self._class_of: dict[str, int] = {}
        for trump, melds in self._melds.items():
            for meld_class, patterns in enumerate(table.classes[trump]):
                for single, double in (pattern.melds for pattern in patterns):
                    if single.name != "dix":
                        melds += (
                            [single, double] if double_pinochle and single.name == "pinochle" else [single]
                        )
                    self._class_of[single.name] = self._class_of[double.name] = meld_class
        self._by_cards = {
            trump: {tuple(sorted(meld.cards)): meld for meld in melds} for trump, melds in self._melds.items()
        }

    def due(self, state: State) -> bool:
        return bool(state.to_draw)

    def turn(self, state: State) -> Seat | None:
        return state.to_play

    def decide(self, state: State, seat: Seat, move: Move) -> Sequence[Event]:
        if move.verb == "draw":
            return _draw(state, seat)
        return (self._meld(state, seat, move.words) if move.verb == "meld" else _dix(state, seat),)

    def legal(self, state: State, seat: Seat) -> Legal:
        melds = () if state.melded_this_turn else self._legal_melds(state, seat)
        dix = dix_of(state.trump)
        has_dix = dix in state.held[seat] and dix in state.concealed(seat)
        return [*melds, "dix", "draw"] if has_dix else [*melds, "draw"]

    def default(self, state: State, seat: Seat) -> str:
        return "draw"

    def _legal_melds(self, state: State, seat: Seat) -> Iterator[str]:
        held = set(state.held[seat])
        for meld in self._melds[state.trump]:
            if held.issuperset(meld.cards):
                for named in self._namings(state, seat, meld):
                    yield " ".join(("meld", *named))

    def _namings(self, state: State, seat: Seat, meld: Meld) -> Iterable[Cards]:
        """Return a way to name the meld's cards for each way in which the seat may table it."""
        cards, outcomes = meld.cards, dict[frozenset[Card], Cards]()
        # If the table has all the cards, the one named first can decide which twin is tabled (TP-8).
        order_matters = set(state.on_table(seat)).issuperset(cards)
        for first in range(len(cards) if order_matters else 1):
            named = cards[first:] + cards[:first]
            try:
                outcomes.setdefault(frozenset(self._table(state, seat, meld, named).fresh), named)
            except IllegalMove:
                break
        return outcomes.values()

    def _meld(self, state: State, seat: Seat, named: Cards) -> ev.MeldTabled:
        if state.melded_this_turn:
            raise IllegalMove("TP-3", tr("seat {seat} has already melded after this trick", seat=seat))
        check_held(state, seat, named)
        meld = self._by_cards[state.trump].get(tuple(sorted(named)))
        if meld is None:
            raise IllegalMove("TP-5", tr("{cards} is not exactly one meld", cards=FRENCH.show(*named)))
        return self._table(state, seat, meld, named)

    def _table(self, state: State, seat: Seat, meld: Meld, named: Cards) -> ev.MeldTabled:
        tabled, concealed = state.tabled.get(seat, []), state.concealed(seat)
        usable = {place: t.card for place, t in enumerate(tabled) if self._may_serve(t, meld)}
        fresh = without(named, usable.values())
        if spent := without(fresh, concealed):
            raise IllegalMove(
                "TP-7",
                tr(
                    "seat {seat}'s {card} has served in that class of meld",
                    seat=seat,
                    card=FRENCH.show(spent[0]),
                ),
            )
        fresh = fresh or [card for card in named if card in concealed][:1]
        if not fresh:
            raise IllegalMove(
                "TP-6", tr("seat {seat} must meld at least one card that is not yet on the table", seat=seat)
            )
        reused: list[int] = []
        for card in without(named, fresh):
            reused.append(next(place for place in usable if usable[place] == card and place not in reused))
        return ev.MeldTabled(seat, meld, tuple(fresh), tuple(sorted(reused)))

    def _may_serve(self, tabled: Tabled, meld: Meld) -> bool:
        """Once in each class, except that a royal marriage may go on into a run (TP-7)."""
        earlier = [name for name in tabled.served if self._class_of[name] == self._class_of[meld.name]]
        return not earlier or (meld.name == RUN and earlier == [ROYAL_MARRIAGE])


def _dix(state: State, seat: Seat) -> ev.DixScored:
    dix = dix_of(state.trump)
    if dix not in state.concealed(seat):
        raise IllegalMove("TP-9", tr("seat {seat} holds no concealed {dix}", seat=seat, dix=FRENCH.show(dix)))
    face_up = state.face_up or dix
    return ev.DixScored(seat, DIX, dix, "tabled" if face_up == dix else "exchanged", face_up)


def _draw(state: State, winner: Seat) -> Sequence[Event]:
    stock, place, loser = state.deal.stock, len(state.drawn), state.left_of[winner]
    if state.face_up and place == state.rules.stock - 1:
        return ev.CardDrawn(winner, stock.card(place), shown=True), ev.FaceUpTaken(loser, state.face_up)
    first, second = stock.cards(place, 2)
    return ev.CardDrawn(winner, first, shown=False), ev.CardDrawn(loser, second, shown=False)
