"""A hand of Pinochle: an auction, trumps, meld and tricks, with a widow to take and three cards to bury."""

from abc import abstractmethod
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from ...cards import FRENCH, HIDDEN, Card, Cards, face_down
from ...deal import Deal, Piles
from ...errors import IllegalMove, listed
from ...events import AUDITOR, Event, Seat, Viewer
from ...hand import Hand, Options, Setup
from ...moves import Legal, Move, Selection
from . import events as ev
from .bidding import Bidding
from .melds import Meld, MeldTable, best_meld, burials, count_meld
from .options import Scores
from .pack import LAST_TRICK, POINTS, SINGLE_PACK, SUITS, Count, arranged, lowest_first, without
from .tricks import MustBeat, Trick
from .view import PinochleView, Play, SeatView

WIDOW_SIZE = 3
_PLAY = {card: f"play {card}" for card in SINGLE_PACK}


class Step(StrEnum):
    DEAL = "deal"
    BID = "bid"
    LOOK = "look"
    WIDOW = "widow"
    TRUMP = "trump"
    MELD = "meld"
    BURY = "bury"
    SHOW = "show"
    LEAD = "lead"
    PLAY = "play"
    SCORE = "score"
    OVER = "over"


OFFERED = {
    Step.BID: ("bid", "pass"),
    Step.LOOK: ("look", "fold"),
    Step.TRUMP: ("trump", "concede"),
    Step.BURY: ("bury", "concede"),
    Step.LEAD: ("play", "concede"),
    Step.PLAY: ("play",),
}


class Rules(NamedTuple):
    """The options that the shared play depends on."""

    melds: MeldTable
    counting: Count
    must_beat: MustBeat
    break_meld: bool


class PinochleHand(Hand[Options, Scores, PinochleView]):
    def __init__(self, setup: Setup[Options, Scores], deal: Deal, rules: Rules, bidding: Bidding) -> None:
        super().__init__(setup, deal)
        self.rules = rules
        self.bidding = bidding
        self.players = bidding.speakers
        self.left_of = dict(zip(self.players, (*self.players[1:], self.players[0]), strict=True))
        self.step = Step.DEAL
        self.turn: Seat | None = None
        self.as_dealt = ev.HandDealt((), ())
        seats = range(1, self.seats + 1)
        self.held: dict[Seat, list[Card]] = {seat: [] for seat in seats}
        self.shown: dict[Seat, list[Card]] = {seat: [] for seat in seats}
        self.widow: Cards = ()
        self.buried: Cards = ()
        self.buried_shown = False
        self.bidder: Seat = 0
        self.bid = 0
        self.trump = ""
        self.meld: dict[Seat, int] = {}
        self.melds: dict[Seat, tuple[Meld, ...]] = {}
        self.trick = Trick("", rules.must_beat)
        self.tricks = dict.fromkeys(seats, 0)
        self.points = dict.fromkeys(seats, 0)
        self.ending: ev.Ending = "played"
        self.scored: ev.HandScored | None = None

    @abstractmethod
    def step_after_auction(self) -> Step: ...

    @abstractmethod
    def step_after_meld(self) -> Step: ...

    @property
    def to_move(self) -> Seat | None:
        return self.turn

    def decide(self, seat: Seat, move: Move) -> Sequence[Event]:
        if seat != self.turn or move.verb not in OFFERED[self.step]:
            raise self._out_of_place(seat, move)
        match move.verb:
            case "play":
                card = move.words[0]
                if card not in (playable := self.trick.playable(self.held[seat])):
                    self._check_held(seat, move.words)
                    raise self.trick.refusal(seat, card, playable)
                return (ev.CardPlayed(seat, card),)
            case "bid":
                self.bidding.check_bid(move.number)
                return (ev.BidMade(seat, move.number),)
            case "pass":
                self.bidding.check_pass()
                return (ev.Passed(seat),)
            case "trump":
                return (ev.TrumpNamed(seat, move.words[0]),)
            case "bury":
                self._check_burial(seat, move.words)
                return (ev.CardsBuried(seat, move.words),)
            case "look":
                return (ev.Looked(seat),)
            case "fold":
                return (ev.Folded(seat),)
            case _:
                return (ev.Conceded(seat),)

    def _out_of_place(self, seat: Seat, move: Move) -> IllegalMove:
        said = f"seat {seat} said {move.verb}"
        if self.turn is None:
            return IllegalMove("PN-3", f"{said}, but the hand has ended")
        if seat not in self.players:
            return IllegalMove("AP-1", f"{said}, but the dealer sits this hand out")
        if self.step is Step.BID and seat not in self.bidding.waiting:
            return IllegalMove("PN-5", f"{said}, but has passed, and a pass is final")
        if seat != self.turn:
            return IllegalMove("PN-3", f"{said}, but it is seat {self.turn}'s turn")
        rule = {"concede": "AP-11", "look": "AP-6", "fold": "AP-6"}.get(move.verb, "PN-3")
        return IllegalMove(rule, f"{said}, but must now {listed(OFFERED[self.step], 'or')}")

    def _check_held(self, seat: Seat, cards: Cards) -> None:
        if missing := without(cards, self.held[seat]):
            copy = "another " if missing[0] in self.held[seat] else ""
            raise IllegalMove("PN-4", f"seat {seat} does not hold {copy}{FRENCH.show(missing[0])}")

    def _check_burial(self, seat: Seat, cards: Cards) -> None:
        if len(cards) != WIDOW_SIZE:
            raise IllegalMove("AP-10", f"seat {seat} must bury {WIDOW_SIZE} cards, not {len(cards)}")
        self._check_held(seat, cards)
        if not self._may_bury(cards):
            raise IllegalMove("AP-10", f"burying {FRENCH.show(*cards)} breaks the meld of {self.meld[seat]}")

    def _may_bury(self, cards: Cards) -> bool:
        if self.rules.break_meld:
            return True
        kept = without(self.held[self.bidder], cards)
        return count_meld(kept, self.trump, self.rules.melds).points >= self.meld[self.bidder]

    def legal(self, seat: Seat) -> Legal:
        if seat != self.turn:
            return ()
        if self.step is Step.PLAY:
            return [_PLAY[card] for card in dict.fromkeys(self.trick.playable(self.held[seat]))]
        match self.step:
            case Step.BID:
                return self.bidding.legal()
            case Step.LOOK:
                return OFFERED[Step.LOOK]
            case Step.TRUMP:
                return [*(f"trump {suit}" for suit in SUITS), "concede"]
            case Step.BURY:
                return [*self._legal_burials(), "concede"]
            case _:
                return [*(_PLAY[card] for card in dict.fromkeys(self.held[seat])), "concede"]

    def _legal_burials(self) -> Legal:
        held = self.held[self.bidder]
        melded = () if self.rules.break_meld else count_meld(held, self.trump, self.rules.melds).cards
        if len(spare := without(held, melded)) >= WIDOW_SIZE:
            return [Selection("bury", WIDOW_SIZE, arranged(spare))]
        return [" ".join(("bury", *cards)) for cards in burials(held, WIDOW_SIZE) if self._may_bury(cards)]

    def default(self) -> str:
        held = self.held[self.turn or self.dealer]
        match self.step:
            case Step.BID:
                return f"bid {self.bidding.bids()[0].least}" if self.bidding.must_bid() else "pass"
            case Step.LOOK:
                return "fold"
            case Step.TRUMP:
                lengths = [card[1] for card in held]
                return f"trump {max(SUITS, key=lambda suit: (self._best(suit).points, lengths.count(suit)))}"
            case Step.BURY:
                return " ".join(("bury", *next(filter(self._may_bury, burials(held, WIDOW_SIZE)))))
            case _:
                return _PLAY[lowest_first(self.trick.playable(held))[0]]

    def _best(self, trump: str) -> ev.MeldShown:
        held = self.held[self.bidder]
        keep = len(held) - (0 if self.buried else WIDOW_SIZE)
        melded = best_meld(held, keep, trump, self.rules.melds)
        return ev.MeldShown(self.bidder, melded.points, melded.melds, melded.cards)

    def follow(self) -> Sequence[Event]:
        if self.turn is not None:
            return ()
        match self.step:
            case Step.PLAY:
                last = not self.held[self.trick.winner]
                points = sum(map(POINTS[self.rules.counting].__getitem__, self.trick.cards))
                return (ev.TrickWon(self.trick.winner, points + LAST_TRICK * last, last),)
            case Step.DEAL:
                hands = tuple(self.deal.piles.get(str(seat), ()) for seat in self.held)
                return (ev.HandDealt(hands, self.deal.piles.get("widow", ())),)
            case Step.BID if self.bidding.high_seat:
                return (ev.AuctionWon(self.bidding.high_seat, self.bidding.high),)
            case Step.WIDOW:
                return (ev.WidowTurned(self.bidder, self.widow),)
            case Step.MELD:
                return (ev.MeldAnnounced(self.bidder, self._best(self.trump).points),)
            case Step.SHOW:
                return (self._best(self.trump),)
            case Step.BID | Step.SCORE:
                return self._closing()
            case _:
                return ()

    def _closing(self) -> Sequence[Event]:
        if self.trump and self.bidder not in self.melds:
            return (self._best(self.trump),)
        scored = ev.HandScored(
            self.ending if self.bidder else "thrown-in",
            self.bidder or None,
            self.bid,
            self.trump or None,
            tuple(self.meld.get(seat, 0) for seat in self.held),
            tuple(self.points.values()),
            sum(POINTS[self.rules.counting][card] for card in self.buried),
        )
        return (ev.BuriedShown(self.bidder, self.buried), scored) if self.buried else (scored,)

    def _go_to(self, step: Step) -> None:
        self.step = step
        self.turn = self.bidder if step in OFFERED else None

    def evolve(self, event: Event) -> None:
        match event:
            case ev.CardPlayed():
                seat, card = event.seat, event.card
                for cards in (self.held[seat], self.shown[seat]):
                    if card in cards:
                        cards.remove(card)
                self.trick.add(seat, card)
                self.step = Step.PLAY
                self.turn = self.left_of[seat] if len(self.trick.cards) < len(self.players) else None
            case ev.TrickWon():
                self.trick.gather()
                self.tricks[event.seat] += 1
                self.points[event.seat] += event.points
                self.step, self.turn = (Step.SCORE, None) if event.last else (Step.PLAY, event.seat)
            case ev.HandDealt():
                self.as_dealt, self.widow = event, event.widow
                self.held = {seat: list(arranged(cards)) for seat, cards in enumerate(event.hands, start=1)}
                self.step, self.turn = Step.BID, self.players[0]
            case ev.BidMade() | ev.Passed():
                if isinstance(event, ev.BidMade):
                    self.bidding.add_bid(event.seat, event.points)
                else:
                    self.bidding.add_pass(event.seat)
                self.turn = None if self.bidding.won else next(iter(self.bidding.waiting), None)
            case ev.AuctionWon():
                self.bidder, self.bid = event.seat, event.points
                self._go_to(self.step_after_auction())
            case ev.Looked():
                self._go_to(Step.WIDOW)
            case ev.WidowTurned():
                self.widow = ()
                self.held[event.seat] = list(arranged((*self.held[event.seat], *event.cards)))
                self.shown[event.seat] = list(event.cards)
                self._go_to(Step.TRUMP)
            case ev.TrumpNamed():
                self.trump = self.trick.trump = event.suit
                self._go_to(Step.MELD)
            case ev.MeldAnnounced():
                self.meld[event.seat] = event.points
                self._go_to(self.step_after_meld())
            case ev.CardsBuried():
                self.buried = event.cards
                self.held[event.seat] = without(self.held[event.seat], event.cards)
                self.shown[event.seat] = []
                self._go_to(Step.SHOW)
            case ev.MeldShown():
                self.meld[event.seat], self.melds[event.seat] = event.points, event.melds
                self.shown[event.seat] = list(event.cards)
                if self.step is Step.SHOW:
                    self._go_to(Step.LEAD)
            case ev.Folded() | ev.Conceded():
                self.ending = "folded" if isinstance(event, ev.Folded) else "conceded"
                self._go_to(Step.SCORE)
            case ev.BuriedShown():
                self.buried_shown = True
            case ev.HandScored():
                self.scored = event
                self._go_to(Step.OVER)

    def dealt(self) -> Piles:
        hands = {str(seat): cards for seat, cards in enumerate(self.as_dealt.hands, start=1) if cards}
        return {**hands, "widow": self.as_dealt.widow}

    def view(self, viewer: Viewer) -> PinochleView:
        sees_buried = viewer in (AUDITOR, self.bidder) or self.buried_shown
        return PinochleView(
            seat=viewer,
            hand=tuple(self.held.get(viewer, ())),
            step=self.step.value,
            dealer=self.dealer,
            to_move=self.turn,
            seats=tuple(self._seat_view(seat, viewer) for seat in self.held),
            bidder=self.bidder or None,
            bid=self.bid or self.bidding.high,
            trump=self.trump or None,
            widow=self.widow if viewer == AUDITOR else face_down(self.widow),
            buried=self.buried if sees_buried else face_down(self.buried),
            trick=tuple(map(Play, self.trick.seats, self.trick.cards)),
        )

    def _seat_view(self, seat: Seat, viewer: Viewer) -> SeatView:
        held, shown = self.held[seat], self.shown[seat]
        if viewer == AUDITOR:
            cards = tuple(held)
        else:
            cards = () if viewer == seat else arranged(shown) + (HIDDEN,) * (len(held) - len(shown))
        call = self.bidding.calls.get(seat, 0)
        return SeatView(
            seat=seat,
            cards=cards,
            passed=call is None,
            bid=call or None,
            meld=self.meld.get(seat),
            tricks=self.tricks[seat],
            points=self.points[seat],
            score=self.before.scores[seat - 1],
        )
