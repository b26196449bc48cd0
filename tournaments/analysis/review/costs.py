"""What each choice in one hand cost its maker, and who gained."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from importlib.util import find_spec
from itertools import islice
from random import Random
from typing import Any, Literal, TypeAlias

import msgspec
from msgspec import Struct

from ....domain.engine.deal import Deal
from ....domain.engine.events import Event, Seat
from ....domain.engine.game import AnyHand
from ....domain.engine.moves import Amounts, Legal, Move, Selection
from ....domain.engine.open_cards import OpenCards
from ....domain.engine.record import HandRecord, read_record
from ....infra.plugins import find_game
from ..playouts.comparison import play_to_the_end
from ..playouts.knowledge import Knowledge
from ..playouts.redeals import Redealer

Method: TypeAlias = Literal["solver", "playouts"]

OUT_OF_TURN = "out of turn"
PLAYOUTS = 2
"""For each move. A review adds up hundreds of moves, so their errors average out."""
_ASKINGS = 24
"""How often `basic` is asked for its move, to learn of one that it makes only now and then, as a bluff."""
_MANY_CARDS = 4


class Job(Struct, frozen=True):
    """One hand to be costed, in this process or another."""

    record: dict[str, Any]
    unchosen: frozenset[int]
    """The numbers of the moves that were made for a seat, after a time-out, a fault or a forfeit."""
    seconds: float


class Choice(Struct, frozen=True, array_like=True):
    """A move that its seat chose from several."""

    number: int
    seat: Seat
    spot: str
    """The kind of decision, told only by what the seat could see."""
    verb: str
    method: Method
    opponents: tuple[Seat, ...]
    cost: float | None = None
    """None unless the move is a slip: a card that lost points, or a move that `basic` would not make."""
    gains: tuple[float, ...] = ()
    """What the slip gave each of the opponents."""


class Costed(Struct, frozen=True, array_like=True):
    choices: list[Choice]
    unsolved: int
    """How many cards the solver had no time for."""


def tricks_solved() -> int:
    """Return how many of a hand's last tricks go to the solver. A limit in seconds could not be repeated."""
    return 12 if find_spec("numba") else 4


def cost_hand(job: bytes) -> bytes:
    """Turn an encoded `Job` into an encoded `Costed`."""
    return msgspec.json.encode(_Costing(msgspec.json.decode(job, type=Job)).run())


class _Costing:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._record: HandRecord = read_record(job.record, find_game)
        self._game = self._record.game
        self._hand = self._game.hand(self._record.setup, self._record.deal)
        self._events: list[Event] = self._hand.proceed([])

    def run(self) -> Costed:
        choices: list[Choice] = []
        ending: OpenCards | None = None
        cards: list[tuple[str, Choice | None]] = []
        for number, (seat, move) in enumerate(self._record.moves, start=1):
            legal = self._hand.legal(seat)
            is_chosen = number not in self._job.unchosen and self._is_a_choice(seat, move, legal)
            position = self._hand.open_cards() if move.verb == "play" else None
            if position and len(position.held[seat]) <= self._tricks_solved:
                ending = ending or position
                cards.append((move.words[0], _card(number, position, len(legal)) if is_chosen else None))
            elif is_chosen:
                choices.append(self._by_playouts(number, seat, move, legal))
            self._events += self._hand.play(seat, move)
        solved = list(_by_solver(ending, cards, self._job.seconds)) if ending else []
        return Costed(choices + solved, unsolved=sum(bool(choice) for _, choice in cards) - len(solved))

    @cached_property
    def _tricks_solved(self) -> int:
        return tricks_solved()

    def _is_a_choice(self, seat: Seat, move: Move, legal: Legal) -> bool:
        asides = self._game.asides
        others = (each for each in legal if each != move.text and _verb(each) not in asides)
        return move.verb not in asides and (seat != self._hand.to_move or any(others))

    def _by_playouts(self, number: int, seat: Seat, move: Move, legal: Legal) -> Choice:
        spot, is_usual = OUT_OF_TURN, False
        if seat == self._hand.to_move:
            usual, is_usual = self._ask_basic(seat, move, legal)
            spot = " ".join((_verb(usual), "of", *sorted({_verb(each) for each in legal})))
        opponents = self._opponents(seat)
        if is_usual:
            return Choice(number, seat, spot, move.verb, "playouts", opponents)
        changes = [0.0] * self._hand.seats
        for count, deal in enumerate(self._deals):
            made, instead = self._position(deal), self._position(deal)
            made.play(seat, move)
            for hand, sign in ((made, 1), (instead, -1)):
                play_to_the_end(self._game, hand, Random(f"{self._record.address}/{number}/{count}"))
                for paid in hand.payouts():
                    changes[paid.seat - 1] += sign * paid.amount / PLAYOUTS
        gains = tuple(changes[opponent - 1] for opponent in opponents)
        return Choice(number, seat, spot, move.verb, "playouts", opponents, -changes[seat - 1], gains)

    def _ask_basic(self, seat: Seat, move: Move, legal: Legal) -> tuple[str, bool]:
        """Return `basic`'s move here, and whether the move made is that or its one alternative."""
        view, chance = self._hand.view(seat), _WatchedRandom(1)
        answers: list[str] = []
        for _ in range(_ASKINGS):
            answers.append(self._game.basic(view, legal, self._hand.options, chance))
            if not chance.was_used:
                break
        moves = {tuple(sorted(answer.split())) for answer in answers}
        # A bot that picks among many moves, as the default one does, vouches for none of them.
        return answers[0], len(moves) <= 2 and tuple(sorted(move.text.split())) in moves

    def _opponents(self, seat: Seat) -> tuple[Seat, ...]:
        if self._game.against_house:
            return ()
        dealer = self._hand.dealer
        if self._game.dealer_banks and seat != dealer:
            return (dealer,)
        return tuple(other for side in self._game.sides(self._hand.seats) if seat not in side for other in side)

    @cached_property
    def _deals(self) -> list[Deal]:
        """The true deal, each time with a new shuffle of the cards that the hand never reached."""
        dealer = Redealer(Knowledge(self._record, 1), self._record.address or "", (), lambda _: None)
        return [redeal.deal for redeal in islice(dealer.as_they_lay(), PLAYOUTS)]

    def _position(self, deal: Deal) -> AnyHand:
        hand = self._game.hand(self._record.setup, deal)
        for event in self._events:
            hand.evolve(event)
        return hand


class _WatchedRandom(Random):
    was_used = False

    def random(self) -> float:
        self.was_used = True
        return super().random()


def _verb(legal: str | Amounts | Selection) -> str:
    return legal.split()[0] if isinstance(legal, str) else legal.verb


def _card(number: int, position: OpenCards, playable: int) -> Choice:
    seat, is_ours = position.to_play, position.to_play in position.ours
    opponents = tuple(other for other in position.held if (other in position.ours) != is_ours)
    spot = f"card {len(position.trick) + 1} of {min(playable, _MANY_CARDS)}, {'ours' if is_ours else 'theirs'}"
    return Choice(number, seat, spot, "play", "solver", opponents)


def _by_solver(
    ending: OpenCards, cards: Sequence[tuple[str, Choice | None]], seconds: float
) -> Iterator[Choice]:
    """Yield the choices among these cards with their costs, but none that there was no time for."""
    from ..solver.solving import Solver

    stages = Solver(ending).along([card for card, _ in cards], seconds)
    for (_, choice), before, after in zip(cards, stages, stages[1:], strict=False):
        if choice is None or before.exact is None or after.exact is None:
            continue
        if lost := abs(before.exact - after.exact):
            yield msgspec.structs.replace(choice, cost=lost, gains=(lost,) * len(choice.opponents))
        else:
            yield choice
