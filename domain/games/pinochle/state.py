"""All that has happened in a hand. `evolve` only records: the steps do the judging."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from ...engine.cards import Card, Cards
from ...engine.deal import Deal
from ...engine.events import Event, Seat, seats_after
from . import events as ev
from .melds import NO_TRUMPS, Meld
from .pack import arranged, without
from .rules import Rules
from .tricks import Trick


class Tabled(Struct):
    """A card that lies face up in the two-handed game, with the melds in which it has served (TP-6)."""

    card: Card
    served: list[str]


class State:
    def __init__(self, rules: Rules, seats: int, dealer: Seat, deal: Deal) -> None:
        self.rules = rules
        self.deal = deal
        self.dealer = dealer
        self.seats = range(1, seats + 1)
        self.sides = 2 if rules.partners else seats
        self.players = players = seats_after(dealer, seats)[: rules.players]
        self.left_of = dict(zip(players, (*players[1:], players[0]), strict=True))

        self.dealt: ev.HandDealt | None = None
        self.held: dict[Seat, list[Card]] = {seat: [] for seat in self.seats}
        """Each seat's cards, in the order in which a player holds them."""
        self.shown: dict[Seat, list[Card]] = {}
        """Those of a seat's cards that everyone has been shown, and knows that it still holds."""
        self.widow: Cards = ()
        self.buried: Cards = ()
        self.buried_shown = False

        self.waiting = list(players)
        """The seats that have not passed, starting with the next to call."""
        self.calls: dict[Seat, int | None] = {}
        """Each seat's latest bid, or None once it has passed."""
        self.bid = 0
        self.bidder: Seat = 0
        """0 until the auction is won."""
        self.looked = False
        self.trump = NO_TRUMPS
        self.gifts = 0
        self.swap: ev.DixSwapped | None = None

        self.meld: dict[Seat, int] = {}
        self.melds: dict[Seat, tuple[Meld, ...]] = {}
        """What each seat's meld is made of, once it has been shown."""
        self.aces_announced: list[Seat] = []

        self.face_up: Card | None = None
        self.drawn: list[Card] = []
        """The cards that have left the stock, starting with the one turned up."""
        self.tabled: dict[Seat, list[Tabled]] = {}
        self.to_draw: list[Seat] = []
        self.melded_this_turn = False

        self.trick = Trick(rules.must_beat)
        self.to_play: Seat | None = players[0]
        self.tricks = dict.fromkeys(self.seats, 0)
        self.points = dict.fromkeys(self.seats, 0)
        self.ending: ev.Ending | None = None
        self.offender: Seat | None = None
        self.scored: ev.HandScored | None = None

    def side_of(self, seat: Seat) -> int:
        return (seat - 1) % self.sides

    def by_side(self, by_seat: Mapping[Seat, int]) -> list[int]:
        totals = [0] * self.sides
        for seat, figure in by_seat.items():
            totals[(seat - 1) % self.sides] += figure
        return totals

    def on_table(self, seat: Seat) -> list[Card]:
        return [tabled.card for tabled in self.tabled.get(seat, ())]

    def concealed(self, seat: Seat) -> list[Card]:
        return without(self.held[seat], self.on_table(seat))

    def evolve(self, event: Event) -> None:
        # Every case that fails costs time, so the commonest events come first.
        match event:
            case ev.CardPlayed():
                self._play(event.seat, event.card)
            case ev.TrickWon():
                self._win_trick(event)
            case ev.Passed():
                self.calls[event.seat] = None
                self.waiting = [seat for seat in self.waiting if seat != event.seat]
                if not self.waiting:
                    self.ending = "thrown-in"
            case ev.BidMade():
                self.calls[event.seat] = self.bid = event.points
                self.waiting = [*(seat for seat in self.waiting if seat != event.seat), event.seat]
            case ev.HandDealt():
                self.dealt, self.widow = event, event.widow
                self.held = dict(enumerate(map(arranged, event.hands), start=1))
            case ev.HandScored():
                self.scored, self.ending = event, event.ending
                self.bidder, self.bid, self.trump = event.bidder or 0, event.bid, event.trump or NO_TRUMPS
            case ev.AuctionWon() | ev.DealerStuck():
                self.bidder = self.to_play = event.seat
                self.bid = event.points
            case _:
                self._evolve_contract(event)

    def _evolve_contract(self, event: Event) -> None:
        """What comes between the auction and the first lead."""
        match event:
            case ev.WidowTurned():
                self.widow = ()
                self._take(event.seat, event.cards)
                self._show(event.seat, event.cards)
            case ev.TrumpNamed():
                self.trump = event.suit
            case ev.MeldAnnounced():
                self.meld[event.seat] = event.points
            case ev.MeldShown():
                self.meld[event.seat], self.melds[event.seat] = event.points, event.melds
                # A dix that the dealer took in a swap is known too, but is no part of its meld (PP-9).
                swapped = (self.swap.dix,) if self.swap and self.swap.dealer == event.seat else ()
                self._show(event.seat, event.cards + swapped)
            case ev.CardsBuried():
                self.buried = event.cards
                self._give_up(event.seat, event.cards)
            case ev.BuriedShown():
                self.buried_shown = True
            case ev.Conceded():
                self.ending = "conceded"
            case ev.PlayCalledOff():
                self.ending = event.ending
            case ev.Reneged():
                self.offender, self.ending = event.seat, "renege"
            case ev.Looked():
                self.looked = True
            case ev.Folded():
                self.ending = "folded"
            case ev.CardsGiven():
                self.gifts += 1
                self._give_up(event.seat, event.cards)
                self._take(event.partner, event.cards)
            case ev.BoardMissed():
                self.meld[event.seat], self.melds[event.seat] = 0, ()
                if event.aces:
                    self.aces_announced.append(event.seat)
            case ev.LastCardShown():
                self.trump = event.card[1]
                self._show(event.seat, [event.card])
            case ev.DixSwapped():
                self.swap = event
                for seat, old, new in (
                    (event.seat, event.dix, event.card),
                    (event.dealer, event.card, event.dix),
                ):
                    self._give_up(seat, [old])
                    self._take(seat, [new])
                    self._show(seat, [new])
            case _:
                self._evolve_stock(event)

    def _evolve_stock(self, event: Event) -> None:
        """The drawing and melding of the two-handed game."""
        match event:
            case ev.CardDrawn():
                self.drawn.append(event.card)
                self._draw(event.seat, event.card)
            case ev.FaceUpTaken():
                self.face_up = None
                self._draw(event.seat, event.card)
            case ev.TrumpTurned():
                self.drawn.append(event.card)
                self.face_up, self.trump = event.card, event.card[1]
            case ev.MeldTabled(seat=seat, meld=meld):
                tabled = self.tabled.setdefault(seat, [])
                for place, earlier in enumerate(tabled):
                    if place in event.reused:
                        earlier.served.append(meld.name)
                tabled += [Tabled(card, [meld.name]) for card in event.fresh]
                self.melded_this_turn = True
                self._score(seat, meld)
            case ev.DixScored(seat=seat, dix=dix):
                if event.how == "exchanged":
                    self.face_up = dix
                    self._give_up(seat, [dix])
                    self._take(seat, [event.face_up])
                elif event.how == "tabled":
                    self.tabled.setdefault(seat, []).append(Tabled(dix, []))
                self._score(seat, Meld("dix", event.points, (dix,)))

    def _play(self, seat: Seat, card: Card) -> None:
        if card in self.held[seat]:
            self.held[seat].remove(card)
        if card in self.shown.get(seat, ()):
            self.shown[seat].remove(card)
        if self.tabled and card in (on_table := self.on_table(seat)):
            del self.tabled[seat][on_table.index(card)]
        trick = self.trick
        trick.add(seat, card, self.trump)
        self.to_play = self.left_of[seat] if len(trick.cards) < len(self.players) else None

    def _win_trick(self, won: ev.TrickWon) -> None:
        self.trick.gather(won.seat)
        self.to_play = seat = won.seat
        self.tricks[seat] += 1
        self.points[seat] += won.points
        if won.last:
            self.ending = "played"
        elif self.face_up:
            self.to_draw, self.melded_this_turn = [seat, self.left_of[seat]], False

    def _take(self, seat: Seat, cards: Iterable[Card]) -> None:
        self.held[seat] = arranged((*self.held[seat], *cards))

    def _give_up(self, seat: Seat, cards: Iterable[Card]) -> None:
        self.held[seat] = without(self.held[seat], cards)
        # Keeping what is left of the shown cards would betray which of them were buried.
        self.shown[seat] = []

    def _show(self, seat: Seat, cards: Iterable[Card]) -> None:
        shown = self.shown.setdefault(seat, [])
        shown += without(cards, shown)

    def _draw(self, seat: Seat, card: Card) -> None:
        self._take(seat, [card])
        self.to_draw = self.to_draw[1:]

    def _score(self, seat: Seat, meld: Meld) -> None:
        self.meld[seat] = self.meld.get(seat, 0) + meld.points
        self.melds[seat] = (*self.melds.get(seat, ()), meld)
