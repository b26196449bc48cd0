"""Marking the moves of a finished hand that changed its result."""

from typing import Literal

from msgspec.structs import replace

from ...domain.engine.record import HandRecord
from .answers import ONLY_BOTS, HandMarks, Mark
from .budget import MORE_TIME, Budget, out_of_time
from .lines import as_move, hand_after, outcome_of, position_after
from .sampling import USUAL, OutOfTime, Sampling, doubtful_moves, mark_by_playouts, measure_of


def mark_hand(record: HandRecord, seconds: float, sampling: Sampling = USUAL) -> HandMarks:
    """Mark a legal, finished hand. The solver goes first, and playouts have the time that it leaves."""
    ended = hand_after(record, len(record.moves))
    found = HandMarks(
        game=record.game.id,
        pack=record.game.grammar.pack.name,
        address=record.address,
        names=record.names,
        headline=ended.account().headline,
        payouts=tuple(made.amount for made in ended.payouts()),
        cards_played=ended.contract() is None or any(move.verb == "play" for _, move in record.moves),
    )
    budget = Budget(seconds)
    if (first := _first_open_card(record)) is not None:
        found = _with_cards_marked(found, record, first, budget, sampling.lines)
    return found if sampling.playouts == 0 else _with_other_moves_marked(found, record, budget, sampling)


def _with_other_moves_marked(
    found: HandMarks, record: HandRecord, budget: Budget, sampling: Sampling
) -> HandMarks:
    numbers, marks, unjudged = list(doubtful_moves(record)), list(found.marks), []
    for number in numbers:
        try:
            if mark := mark_by_playouts(record, number, budget, sampling, len(numbers)):
                marks.append(mark)
        except OutOfTime:
            unjudged.append(number)
    return replace(
        found,
        methods=(*found.methods, "playouts") if len(unjudged) < len(numbers) else found.methods,
        measure=measure_of(record),
        marks=tuple(sorted(marks, key=lambda mark: mark.move)),
        unjudged=tuple(sorted((*found.unjudged, *unjudged))),
        notes=found.notes or ((MORE_TIME,) if unjudged else ()),
        caution=found.caution if found.methods else ONLY_BOTS,
    )


def _first_open_card(record: HandRecord) -> int | None:
    """Return how many moves come before the first that the solver can judge."""
    hand = hand_after(record, 0)
    for made, (seat, move) in enumerate(record.moves):
        if hand.open_cards():
            return made
        hand.play(seat, move)
    return None


def _with_cards_marked(
    found: HandMarks, record: HandRecord, first: int, budget: Budget, lines: bool
) -> HandMarks:
    from .solver.solving import Solver

    hand = hand_after(record, first)
    position, contract = hand.open_cards(), hand.contract()
    assert position is not None
    # A bidder may concede in place of the first lead.
    cards = tuple(move.words[0] for _, move in record.moves[first:] if move.verb == "play")
    solver = Solver(position)
    budget.restart()  # Compiling does not count.
    stages = solver.along(cards, budget.left)
    marks, unjudged = [], []
    for count, card in enumerate(cards):
        number, before, after = first + count + 1, stages[count].exact, stages[count + 1].exact
        if before is None or after is None:
            unjudged.append(number)
        elif before != after:
            line = solver.line(budget.left, cards[:count], most=None if lines else 1)
            mark = Mark(
                move=number,
                seat=record.moves[number - 1][0],
                played=as_move(card),
                better=as_move(line[0]) if line else None,
                method="solver",
                loss=abs(before - after),
                before=before,
                after=after,
                bid=_turn_of_the_bid(record, number, before, after),
                outcome=outcome_of(record.game, position_after(record, number - 1), line, before)
                if line and lines
                else None,
            )
            marks.append(mark)
    exact = all(stage.exact is not None for stage in stages)
    return replace(
        found,
        methods=("solver",),
        exact=exact,
        side=tuple(sorted(position.ours)),
        points=stages[0].exact,
        taken=stages[-1].exact if cards else None,
        contract=contract,
        bid_made=contract.is_made(*stages[0]) if contract else None,
        marks=tuple(marks),
        unjudged=tuple(unjudged),
        notes=() if exact and all(mark.better for mark in marks) else (out_of_time(),),
    )


def _turn_of_the_bid(
    record: HandRecord, number: int, before: int, after: int
) -> Literal["lost", "given"] | None:
    if (contract := hand_after(record, number - 1).contract()) is None:
        return None
    was, now = contract.is_made(before, before), contract.is_made(after, after)
    if was is None or now is None or was == now:
        return None
    return "lost" if was else "given"
