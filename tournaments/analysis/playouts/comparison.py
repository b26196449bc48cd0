"""What each of a seat's choices pays on average, when the `basic` bot plays the rest of the hand."""

import time
from collections.abc import Iterator, Sequence
from random import Random
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from ....domain.engine.cards import Cards
from ....domain.engine.events import Seat
from ....domain.engine.record import HandRecord
from ....domain.engine.scene import counted
from ....domain.errors import BadInput, IllegalMove
from .choices import leaves_some_out, some_choices
from .estimates import Estimate, estimate
from .knowledge import Knowledge
from .playing import WAIT, hand_of, play_out
from .redeals import Method, Redeal, Redealer
from .worth import worth

Stop: TypeAlias = Literal["seconds", "interrupted"]


class Effort(NamedTuple):
    """Playouts go on until they have made `work` events. Unlike seconds, that can be repeated."""

    work: int = 200_000
    least: int = 40
    most: int = 10_000


USUAL_EFFORT = Effort()

DEALING: dict[Method, str] = {
    "afresh": "The cards that seat {seat} could not see were dealt afresh each time, to fit all that it saw.",
    "swaps": (
        "The cards that seat {seat} could not see were dealt afresh by a long chain of swaps, "
        "each of which fits all that it saw."
    ),
    "as-they-lay": "The cards were left as they lay, even those that seat {seat} could not see: hindsight.",
}


class Choice(Struct, frozen=True):
    move: str
    payout: Estimate
    """What the hand is worth to the seat after this move: its chips, or its gain in the lead."""
    against_best: Estimate
    """This move's payout less the best move's, on the same deals."""
    against_made: Estimate | None
    """This move's payout less that of the move made, if one was."""


class Comparison(Struct, frozen=True):
    number: int
    seat: Seat
    made: str | None
    """The record's move. None if the record stops here, or its move is illegal."""
    choices: tuple[Choice, ...]
    """The best first."""
    playouts: int
    """For each choice."""
    dealing: Method
    every_choice: bool
    """False if only a few amounts or selections were tried."""
    stopped: Stop | None
    seed: str
    method: str
    """All this in words."""


def compare_choices(
    record: HandRecord,
    number: int,
    *,
    seed: str = "0",
    playouts: int | None = None,
    seconds: float | None = None,
    afresh: bool = True,
    gone: Cards = (),
    effort: Effort = USUAL_EFFORT,
    rival: str | None = None,
) -> Comparison:
    """Compare the choices at the move `number`, which counts from 1 and may be one past the record's last.

    Without `afresh` the cards stay as they lay, which is much quicker. `gone` are the cards that were seen
    in earlier hands from the same shoe. When `seconds` have passed, or on Ctrl-C, the playouts so far count.
    `effort` applies if `playouts` is not given. With a `rival`, only that and the move made are tried.
    Raises `BadInput` if there is no such move.
    """
    if playouts is not None and playouts < 1:
        raise BadInput(f"playouts: give 1 or more, not {playouts}.")
    budget = _Budget(playouts, seconds, effort)
    known = Knowledge(record, number)
    made = _move_made(known, number)
    choices = [made, rival] if made and rival else _choices(known, made, Random(seed))
    every_choice = not leaves_some_out(known.legal, choices)
    dealer = Redealer(known, seed, gone, budget.spend)
    rows: list[list[float]] = []
    stopped: Stop | None = None
    try:
        for redeal in dealer.afresh() if afresh else dealer.as_they_lay():
            if not rows:
                choices = _distinct(known, redeal, choices, made)
            luck = f"{seed}/{len(rows)}"
            payouts = (play_out(known, redeal, move, luck, budget.spend) for move in choices)
            rows.append([worth(record.game, known.hand, known.seat, each) for each in payouts])
            if budget.is_enough(len(rows)):
                break
    except _OutOfTime:
        stopped = "seconds"
    except KeyboardInterrupt:
        if not rows:
            raise
        stopped = "interrupted"
    if not rows:
        raise BadInput(f"No playout was finished in {seconds:g} seconds. Allow more.")
    paid = dict(zip(choices, zip(*rows, strict=True), strict=True))
    cautions = _cautions(dealer, afresh, len(gone), every_choice, stopped)
    return Comparison(
        number=number,
        seat=known.seat,
        made=made,
        choices=_ranked(paid, made, chained=dealer.method == "swaps"),
        playouts=len(rows),
        dealing=dealer.method,
        every_choice=every_choice,
        stopped=stopped,
        seed=seed,
        method=" ".join((_in_words(known.seat, len(rows), dealer.method), *cautions)),
    )


class _OutOfTime(Exception):
    pass


class _Budget:
    def __init__(self, playouts: int | None, seconds: float | None, effort: Effort) -> None:
        self._playouts, self._effort = playouts, effort
        self._deadline = None if seconds is None else time.monotonic() + seconds
        self._work = 0

    def spend(self, events: int) -> None:
        # Setting a hand up and paying it cost about as much as ten events.
        self._work += events + 10
        if self._deadline is not None and time.monotonic() > self._deadline:
            raise _OutOfTime

    def is_enough(self, done: int) -> bool:
        if self._playouts is not None:
            return done >= self._playouts
        return done >= self._effort.most or (done >= self._effort.least and self._work >= self._effort.work)


def _move_made(known: Knowledge, number: int) -> str | None:
    if number > len(known.record.moves):
        return None
    seat, move = known.record.moves[number - 1]
    try:
        known.hand.decide(seat, move)
    except IllegalMove:
        return None
    return move.text


def _choices(known: Knowledge, made: str | None, chance: Random) -> list[str]:
    game, is_on_clock = known.record.game, known.hand.to_move == known.seat
    legal = [move for move in known.legal if not isinstance(move, str) or move.split()[0] not in game.asides]
    usual = game.basic(known.view, known.legal, known.hand.options, chance) if is_on_clock else WAIT
    return some_choices(legal, [made, usual] if made else [usual], chance)


def _distinct(known: Knowledge, redeal: Redeal, choices: Sequence[str], made: str | None) -> list[str]:
    """Keep one spelling of each move: `double` alone may be just the same as `double 10`."""
    hand, read = hand_of(known, redeal), known.record.game.grammar.read
    kept: dict[str, object] = {}
    for move in sorted(choices, key=lambda move: move != made):
        effect = None if move == WAIT else (read(move).verb, list(hand.decide(known.seat, read(move))))
        if effect not in kept.values():
            kept[move] = effect
    return list(kept)


def _ranked(paid: dict[str, tuple[float, ...]], made: str | None, chained: bool) -> tuple[Choice, ...]:
    def difference(ours: Sequence[float], theirs: Sequence[float]) -> Estimate:
        return estimate([one - other for one, other in zip(ours, theirs, strict=True)], chained)

    # Among equals the move made comes first, so that it is not called second best.
    order = sorted(paid, key=lambda move: (-sum(paid[move]), move != made))
    return tuple(
        Choice(
            move=move,
            payout=estimate(paid[move], chained),
            against_best=difference(paid[move], paid[order[0]]),
            against_made=difference(paid[move], paid[made]) if made else None,
        )
        for move in order
    )


def _in_words(seat: Seat, playouts: int, dealing: Method) -> str:
    times = "once" if playouts == 1 else f"{playouts:,} times"
    played = f"Each choice was played out {times}, on the same deals, with the basic bot in every seat."
    return f"{played} {DEALING[dealing].format(seat=seat)}"


def _cautions(
    dealer: Redealer, afresh: bool, gone: int, every_choice: bool, stopped: Stop | None
) -> Iterator[str]:
    if afresh and dealer.method == "as-they-lay":
        yield "No other deal was found that fits all that it saw."
    elif dealer.unmoved:
        yield f"No swap could move {counted(len(dealer.unmoved), 'card')}, which stayed as dealt."
    if gone:
        yield f"The {gone} cards seen earlier in this shoe were left out."
    if not every_choice:
        yield "Only a few of the legal amounts or sets of cards were tried."
    if stopped:
        yield "Time ran out." if stopped == "seconds" else "The playouts were interrupted."
