"""What each choice in one hand cost its maker, and who gained."""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib.util import find_spec
from random import Random
from typing import Any, Literal, TypeAlias

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ....domain.engine.chance import pick
from ....domain.engine.events import Seat
from ....domain.engine.moves import Amounts, Legal, Move, Selection
from ....domain.engine.open_cards import OpenCards
from ....domain.engine.record import HandRecord, read_record
from ....infra.plugins import find_game
from ..playouts.playing import WAIT, mean_payouts
from ..playouts.worth import is_for_the_lead, opponents_of, worth

Method: TypeAlias = Literal["solver", "playouts"]

OUT_OF_TURN = "out of turn"
PLAYOUTS = 2
"""For each move. A review adds up hundreds of moves, so their errors average out."""
_ASKINGS = 24
"""How often `basic` is asked for its move, to learn of one that it makes only now and then, as a bluff."""
_AGREEMENTS = 3
"""The asking stops early if this many answers are all the move that was made."""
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
    """What the slip gave each of the opponents. Like the cost, this is below 0 if the slip came off."""


class Costed(Struct, frozen=True, array_like=True):
    choices: list[Choice]
    unsolved: int
    """How many cards the solver had no time for."""


@cache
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
        self._hand.proceed([])

    def run(self) -> Costed:
        choices: list[Choice] = []
        ending: OpenCards | None = None
        cards: list[tuple[str, Choice | None]] = []
        for number, (seat, move) in enumerate(self._record.moves, start=1):
            legal = self._hand.legal(seat)
            is_chosen = number not in self._job.unchosen and self._is_a_choice(seat, move, legal)
            position = self._hand.open_cards() if move.verb == "play" else None
            if position and len(position.held[seat]) <= tricks_solved():
                ending = ending or position
                cards.append((move.words[0], _card(number, position, len(legal)) if is_chosen else None))
            elif is_chosen:
                choices.append(self._by_playouts(number, seat, move, legal))
            self._hand.play(seat, move)
        solved = list(_by_solver(ending, cards, self._job.seconds)) if ending else []
        return Costed(choices + solved, unsolved=sum(bool(choice) for _, choice in cards) - len(solved))

    def _is_a_choice(self, seat: Seat, move: Move, legal: Legal) -> bool:
        asides = self._game.asides
        others = (each for each in legal if each != move.text and _verb(each) not in asides)
        return move.verb not in asides and (seat != self._hand.to_move or any(others))

    def _by_playouts(self, number: int, seat: Seat, move: Move, legal: Legal) -> Choice:
        spot, usual, opponents = OUT_OF_TURN, [WAIT], opponents_of(self._game, self._hand, seat)
        if seat == self._hand.to_move:
            usual = self._ask_basic(seat, move, legal)
            spot = f"{_verb(usual[0])} of {len(legal)}: {' '.join(sorted({_verb(each) for each in legal}))}"
        choice = Choice(number, seat, spot, move.verb, "playouts", opponents)
        spelt = {tuple(sorted(each.split())) for each in usual}
        # A bot that picks among many moves, as the default one does, vouches for none of them.
        if len(spelt) <= 2 and tuple(sorted(move.text.split())) in spelt:
            return choice
        seed = f"{self._record.address}/{number}"
        instead = pick(usual, Random(seed))
        paid = mean_payouts(self._record, number, [move.text, instead], PLAYOUTS, seed, afresh=False)
        changes = [made - other for made, other in zip(paid[move.text], paid[instead], strict=True)]
        own, gains = changes[seat - 1], tuple(changes[each - 1] for each in opponents)
        if is_for_the_lead(self._game, self._hand):
            gains = tuple(gain - own for gain in gains)
        return replace(choice, cost=-worth(self._game, self._hand, seat, changes), gains=gains)

    def _ask_basic(self, seat: Seat, move: Move, legal: Legal) -> list[str]:
        """Return the moves that `basic` makes here: one, unless it leaves something to chance."""
        view, chance = self._hand.view(seat), _WatchedRandom(1)
        answers: list[str] = []
        while not answers or (chance.was_used and len(answers) < _ASKINGS):
            answers.append(self._game.basic(view, legal, self._hand.options, chance))
            if answers == [move.text] * _AGREEMENTS:
                break
        return answers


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
    spot = (
        f"card {len(position.trick) + 1} of {min(playable, _MANY_CARDS)}, {'ours' if is_ours else 'theirs'}"
    )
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
            yield replace(choice, cost=lost, gains=(lost,) * len(choice.opponents))
        else:
            yield choice
