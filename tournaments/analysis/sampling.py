"""Judging by playouts the moves that the solver cannot: bids, and the other games."""

from collections.abc import Iterator
from typing import NamedTuple

from ...domain.engine.cards import Cards
from ...domain.engine.record import HandRecord
from ...domain.errors import BadInput, Refused
from .answers import ONLY_BOTS, Choice, Comparison, Mark, Measure
from .budget import Budget
from .lines import hand_after
from .playouts import comparison as playouts
from .playouts.comparison import USUAL_EFFORT, Effort
from .playouts.worth import is_for_the_lead

FIRST_LOOK = Effort(least=8, most=40)
"""The playouts that pick which other choice, if any, is worth a test."""
WORK_FOR_A_HAND = 200_000
"""The events that the playouts for all of a hand's marks share, unless a number of playouts is asked for."""
MOST_PLAYOUTS = 1_000_000


class Sampling(NamedTuple):
    playouts: int | None = None
    """For each choice. None is a fixed amount of work, and 0 leaves every move to the solver."""
    seed: str = "0"
    gone: Cards = ()
    """The cards that were seen in earlier hands from the same shoe."""
    lines: bool = True
    """Whether each marked card gets a best line to the end of the hand, which takes longer."""


USUAL = Sampling()


class OutOfTime(Refused):
    """Not even one interval could be given."""


def read_sampling(count: int | None, seed: int | str | None, lines: bool = True) -> Sampling:
    if count is not None and count != 0 and not 2 <= count <= MOST_PLAYOUTS:
        raise BadInput(f"--playouts must be from 2 to {MOST_PLAYOUTS:,}, or 0 for none, not {count}.")
    return Sampling(count, USUAL.seed if seed is None else str(seed), lines=lines)


def by_playouts(record: HandRecord, number: int, seconds: float, sampling: Sampling) -> Comparison:
    if sampling.playouts == 0:
        raise Refused(f"Only playouts can judge move {number}, so leave out --playouts 0.")
    found = _play_out(record, number, Budget(seconds), sampling)
    figures = [
        Choice(move=choice.move, low=interval[0], high=interval[1], mean=choice.payout.mean)
        for choice in found.choices
        if (interval := choice.payout.interval)
    ]
    # Choices are played on the same deals, so their difference is surer than their own intervals suggest.
    best = [each.move for each in found.choices if (gap := each.against_best.interval) and gap[1] >= 0]
    return Comparison(
        method="playouts",
        game=record.game.id,
        pack=record.game.grammar.pack.name,
        seat=found.seat,
        side=(found.seat,),
        best=tuple(best),
        figures=tuple(figures),
        playouts=found.playouts,
        measure=measure_of(record),
        notes=(found.method,),
        caution=ONLY_BOTS,
    )


def measure_of(record: HandRecord) -> Measure:
    return "lead" if is_for_the_lead(record.game, hand_after(record, 0)) else "payout"


def doubtful_moves(record: HandRecord) -> Iterator[int]:
    """Yield the number of each move at which there was a choice, but for the cards that the solver judges."""
    hand = hand_after(record, 0)
    for number, (seat, move) in enumerate(record.moves, start=1):
        asides = record.game.asides
        legal = [
            each for each in hand.legal(seat) if not isinstance(each, str) or each.split()[0] not in asides
        ]
        is_the_solvers = move.verb == "play" and hand.open_cards() is not None
        if legal != [move.text] and move.verb not in asides and not is_the_solvers:
            yield number
        hand.play(seat, move)


def mark_by_playouts(
    record: HandRecord, number: int, budget: Budget, sampling: Sampling, among: int
) -> Mark | None:
    """Return a mark if this move, one `among` so many, is shown to lose something. Raises `OutOfTime`."""
    work = WORK_FOR_A_HAND // among // 2
    glance = sampling._replace(
        playouts=sampling.playouts and min(FIRST_LOOK.most, sampling.playouts), seed=f"{sampling.seed}/first"
    )
    first = _play_out(record, number, budget, glance, FIRST_LOOK._replace(work=work))
    rival = first.choices[0].move
    if rival == first.made:
        return None
    # The best of many flatters itself, so it is tested on other deals than those that picked it.
    test = _play_out(record, number, budget, sampling, Effort(work, most=1_000), rival)
    gain = next((choice.against_made for choice in test.choices if choice.move == rival), None)
    if gain is None or gain.interval is None or gain.interval[0] <= 0:
        return None
    seat, move = record.moves[number - 1]
    return Mark(
        move=number,
        seat=seat,
        played=move.text,
        better=rival,
        method="playouts",
        loss=gain.mean,
        interval=gain.interval,
    )


def _play_out(
    record: HandRecord,
    number: int,
    budget: Budget,
    sampling: Sampling,
    effort: Effort = USUAL_EFFORT,
    rival: str | None = None,
) -> playouts.Comparison:
    too_short = OutOfTime(
        f"The time ran out before move {number} could be played out. Allow more with --seconds."
    )
    if not budget.left:
        raise too_short
    try:
        found = playouts.compare_choices(
            record,
            number,
            seed=sampling.seed,
            playouts=sampling.playouts,
            seconds=budget.left,
            gone=sampling.gone,
            effort=effort,
            rival=rival,
        )
    except BadInput:
        if budget.left:
            raise
        raise too_short from None
    if found.stopped == "interrupted":
        raise KeyboardInterrupt
    if found.stopped and found.playouts < min(effort.least, sampling.playouts or effort.least):
        raise too_short
    return found
