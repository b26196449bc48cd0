"""A bout is a whole redonda, or one duel of a pica-pica hand (TR-41). It keeps the play and the clock."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from ...engine.cards import Card, Cards
from ...engine.events import Event, Seat
from . import events as ev
from .bets import Envido, Flor, Stage, Truco
from .options import TrucoOptions
from .pack import is_flor
from .sides import Seats, on_side, side_of
from .tricks import winning_side


class Step(StrEnum):
    """What the bout waits for: a card, the answer to a call, or something that follows by rule."""

    PLAY = "play"
    FLOR = "flor"
    CONTRAFLOR = "contraflor"
    ENVIDO = "envido"
    DOUBLE_BET = "double-bet"
    TRUCO = "truco"

    START = "start"
    JUDGE_TRICK = "judge-trick"
    SCORE_ENVIDO = "score-envido"
    SCORE_FLOR = "score-flor"
    SCORE_STAKE = "score-stake"
    OVER = "over"


class Bout:
    def __init__(self, options: TrucoOptions, seats: Seats, duel: int = 0) -> None:
        self.options = options
        self.seats = seats
        """In the order of play, from mano."""
        self.duel = duel
        """Which duel this is, from 1; 0 in a redonda."""
        self.mano = self.leader = seats[0]
        self.live = seats
        self.hands: dict[Seat, Cards] = {}
        self.held: dict[Seat, list[Card]] = {}
        self.flors: Seats = ()
        """Who has a flor, announced or not. Only `flor.holders` is public."""
        self.tricks: list[list[ev.CardPlayed]] = [[]]
        """The last is the trick in play."""
        self.takers: list[Seat | None] = []
        """Who took each finished trick; None for a parda."""
        self.truco, self.envido, self.flor = Truco(), Envido(), Flor()
        self.step = Step.START
        self.to_move: Seat | None = None

    def counting_from(self, seat: Seat) -> Seats:
        place = self.seats.index(seat)
        return self.seats[place:] + self.seats[:place]

    def opponents_after(self, seat: Seat, among: Iterable[Seat]) -> Seats:
        return tuple(other for other in self.counting_from(seat)[1::2] if other in among)

    @property
    def on_turn(self) -> Seat | None:
        """TR-7. None once every live seat has played to the trick."""
        played = [play.seat for play in self.tricks[-1]]
        return next((s for s in self.counting_from(self.leader) if s in self.live and s not in played), None)

    @property
    def side_folded(self) -> bool:
        return len(self.live) <= len(self.seats) // 2 and len(set(map(side_of, self.live))) == 1

    def take_cards(self, hands: Sequence[Cards]) -> None:
        self.hands = {seat: hands[seat - 1] for seat in self.seats}
        self.held = {seat: list(cards) for seat, cards in self.hands.items()}
        self.flors = tuple(seat for seat in self.seats if self.options.flor and is_flor(self.hands[seat]))

    def flors_with(self, seat: Seat) -> Seats:
        """The seats of this seat's side that have a flor."""
        return on_side(side_of(seat), sorted(self.flors))

    def stop(self) -> None:
        self.step, self.to_move = Step.OVER, None

    def advance(self) -> None:
        self.step, self.to_move = self._next()

    def _next(self) -> tuple[Step, Seat | None]:
        """What follows by rule, in the order of TR-35; failing that, the clock of TR-5."""
        truco, envido, flor = self.truco, self.envido, self.flor
        if envido.stage is Stage.ANSWERED:
            return Step.SCORE_ENVIDO, None
        if flor.stage is Stage.ANSWERED:
            return Step.SCORE_FLOR, None
        if truco.refused or self.side_folded or winning_side(self.takers, self.mano) is not None:
            return Step.SCORE_STAKE, None
        if flor.to_ask:
            return Step.FLOR, flor.to_ask[0]
        if flor.stage is Stage.OPEN:
            return Step.CONTRAFLOR, self.opponents_after(flor.caller, flor.holders)[0]
        if envido.stage is Stage.OPEN:
            step = Step.DOUBLE_BET if envido.double else Step.ENVIDO
            return step, self.opponents_after(envido.bidder, self.live)[0]
        if truco.caller:
            return Step.TRUCO, self.opponents_after(truco.caller, self.live)[0]
        seat = self.on_turn
        return Step.PLAY if seat else Step.JUDGE_TRICK, seat

    def record(self, event: Event) -> None:
        match event:
            case ev.CardPlayed():
                self.held[event.seat].remove(event.card)
                self.tricks[-1].append(event)
            case ev.TrickWon():
                self.leader = event.seat
                self._gather(event.seat)
            case ev.TrickTied():
                self._gather(None)
            case ev.TrucoCalled():
                self.truco.caller = event.seat
            case ev.TrucoAnswered():
                self.truco.answer(event.seat, event.accepted)
            case ev.EnvidoBid():
                self.envido.bid(event.seat, event.bid, double=False)
            case ev.EnvidoAnswered():
                self.envido.answer(event.accepted)
            case ev.DoubleBetMade():
                self.envido.bid(event.seat, event.bid, double=True)
                self.truco.caller = event.seat
            case ev.DoubleBetAnswered():
                self.envido.answer(event.envido)
                self.truco.answer(event.seat, event.truco)
            case ev.CountTold():
                self.envido.told.append(event)
            case ev.EnvidoVoided() | ev.PointsScored(contest="envido"):
                self.envido.stage = Stage.SETTLED
            case ev.Folded():
                self.live = tuple(seat for seat in self.live if seat != event.seat)
                if self.side_folded and self.envido.stage is Stage.OPEN:
                    self.envido.answer(accepted=False)
            case _:
                self._record_flor(event)

    def _record_flor(self, event: Event) -> None:
        flor = self.flor
        match event:
            case ev.FlorAnnounced():
                flor.announce(event.seat, event.holders, self.opponents_after(event.seat, self.live))
                self.envido.stage = Stage.SETTLED
            case ev.BuenaSaid():
                flor.pass_over(event.seat)
            case ev.FlorAnswered():
                flor.answer(event.seat, event.call, event.holders)
            case ev.ContraflorAnswered():
                flor.stage, flor.refused = Stage.ANSWERED, not event.accepted
            case ev.FlorsRevealed():
                flor.stage, flor.holders = Stage.ANSWERED, event.holders
            case ev.BestFlorTold():
                flor.best = event
            case ev.PointsScored(contest="flor"):
                flor.stage = Stage.SETTLED

    def _gather(self, taker: Seat | None) -> None:
        self.takers.append(taker)
        self.tricks.append([])
