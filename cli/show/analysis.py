"""An analysis in a terminal: the choices at one move, or the marks on a hand or a table."""

from collections.abc import Sequence
from itertools import groupby

from ...api.analysing import OfALine, Skipped
from ...domain.engine.cards import PACKS
from ...domain.engine.contract import Contract
from ...domain.engine.events import Seat
from ...domain.engine.referee import Verdict
from ...domain.engine.scene import with_names
from ...domain.errors import listed
from ...tournaments.analysis.answers import (
    HINDSIGHT,
    ONLY_BOTS,
    Choice,
    Comparison,
    HandMarks,
    Mark,
    Outcome,
    TableMarks,
)
from ...tournaments.proof.refereeing import Invalid
from ..output import Output, Part, counted, figure, signed
from .verdict import show_verdict

METHODS = {"solver": "the exact solver, with open cards", "playouts": "playouts by the basic bot"}
LEAD = (
    "Playouts count the lead: what the hand scores for the mover's side, less what it scores for an opponent."
)
BID_TURNS = {"lost": "lost the bid", "given": "gave the bid", None: ""}


def of_a_record(out: Output, answer: OfALine, line: int | None) -> None:
    label = f"line {line}: " if line else ""
    if isinstance(answer, Invalid):
        out.say(label, ("Invalid", "bold red"), f": {answer.invalid}")
    elif isinstance(answer, Skipped):
        out.say(label, answer.skipped)
    elif isinstance(answer, Verdict):
        show_verdict(out, answer, label, brief=line is not None)
        if answer.move and not line:
            out.say(f"To compare the legal choices at that move, add --move {answer.move}.")
    else:
        analysis(out, answer, label)
    if line:
        out.say()


def analysis(out: Output, found: Comparison | HandMarks | TableMarks, label: str = "") -> None:
    methods: Sequence[str]
    if isinstance(found, Comparison):
        _comparison(out, found, label)
        methods, notes = [found.method], [with_names(note, found.names) for note in found.notes]
    else:
        hands = found.hands if isinstance(found, TableMarks) else [found]
        for place, hand in enumerate(hands):
            if place:
                out.say()
            _hand(out, hand, label)
        if not hands:
            out.say(f"{found.address} has no hands to analyse.")
        methods = [method for method in METHODS if any(method in hand.methods for hand in hands)]
        notes = list(dict.fromkeys(note for hand in hands for note in hand.notes))
    out.say()
    out.notes(notes)
    if not methods:
        return
    out.say((f"Method: {'; and '.join(METHODS[method] for method in methods)}.", "dim"))
    parts = found.hands if isinstance(found, TableMarks) else [found]
    if any(part.measure == "lead" for part in parts):
        out.say((LEAD, "dim"))
    out.say((HINDSIGHT if "solver" in methods else ONLY_BOTS, "dim"))


def next_command(found: Comparison | HandMarks | TableMarks, address: str) -> list[str]:
    """Return the command that looks closer: at the worst mark, or at what the mover could see."""
    if isinstance(found, Comparison):
        return ["audit", address, "--move", str(found.move)]
    hands = found.hands if isinstance(found, TableMarks) else [found]
    marks = [(hand, mark) for hand in hands for mark in hand.marks]
    if not marks:
        return ["audit", address]
    hand, mark = max(marks, key=lambda each: (each[1].bid is not None, each[1].loss))
    return ["analyse", hand.address or address, "--move", str(mark.move)]


def _comparison(out: Output, found: Comparison, label: str) -> None:
    mover, side = _who(found, found.seat), _who(found, *found.side)
    where = f"Move {found.move}" if found.move else "Position"
    if found.address:
        where = f"{found.address}, {where.lower()}"
    did = f"{mover} chose {_move(found, found.played)}" if found.played else f"{mover} to move"
    if found.played and not found.played_is_legal:
        did += ", which is illegal"
    out.heading(f"{label}{where}: {did}")
    if found.bounds:
        takes = "take" if len(found.side) > 1 else "takes"
        out.say(
            f"With best play by all, {side} {takes} ", (_span(*found.bounds), "bold"), " card points in all."
        )
    if found.contract and found.bid_made is None and found.left_out and found.exact:
        gaps = listed(found.left_out)
        out.say(f"Whether the bid of {found.contract.bid} is made cannot be said without {gaps}.")
    elif found.contract:
        out.say(_bid(found.contract, found.bid_made, found.points is not None))
    spans = {(choice.low, choice.high) for choice in found.figures}
    if found.method == "solver" and not found.choices and len(spans) == 1:
        out.say(f"There was no time to tell the {counted(len(found.figures), 'legal card')} apart.")
        return
    out.say()
    if found.method == "solver":
        headings = ["Card", f">Points for {side}", "Bid", "Best line pays", ""]
    else:
        headings = ["Choice", f">Mean {found.measure} for {mover}", ">95% interval", "", ""]
    out.table(headings, (_choice(found, choice) for choice in found.figures), indent="  ")
    if found.outcome:
        _best_line(out, found, found.outcome)


def in_place_of_a_renege(out: Output, found: Comparison, indent: str) -> None:
    offender, side = _who(found, found.seat), _who(found, *found.side)
    out.say(indent, f"Had {offender} played a legal card, with best play by all from there:")
    # The points are always the bidder's, so a defender's best card has the fewest.
    best = f"{offender}'s best" if found.seat in found.side else f"holds {side} to the least"
    tells_apart = len(found.best) < len(found.figures)
    rows = (
        [*_choice(found, choice)[:-1], (best if tells_apart and choice.move in found.best else "", "bold")]
        for choice in found.figures
    )
    out.table(["Card", f">Points for {side}", "Bid", "The hand would pay", ""], rows, indent=f"{indent}  ")
    for note in (*found.notes, found.caution):
        out.say(indent, (note, "dim"))


def _choice(found: Comparison, choice: Choice) -> list[Part]:
    tags = [tag for tag, moves in (("best", found.best), ("chosen", [found.played])) if choice.move in moves]
    if found.method == "playouts" and len(found.best) > 1 and choice.move in found.best[1:]:
        tags[0] = "perhaps as good"
    move, remark = _move(found, choice.move), (", ".join(tags), "bold")
    if choice.mean is not None:
        return [move, _mean(choice.mean), f"{_mean(choice.low)} to {_mean(choice.high)}", "", remark]
    bid = {True: "made", False: "fails", None: ""}[choice.bid_made]
    paid = _paid(found, choice.outcome.payouts) if choice.outcome and choice.outcome.payouts else ""
    return [move, _span(choice.low, choice.high), bid, paid, remark]


def _best_line(out: Output, found: Comparison, outcome: Outcome) -> None:
    plays = [written.split(" ", 1) for written in (*found.trick, *outcome.line)]
    size = len(plays) // len(outcome.winners)
    seats = [seat for seat, _ in plays[:size]]
    rows = []
    for place, winner in enumerate(outcome.winners):
        trick = plays[place * size : (place + 1) * size]
        cards = {seat: _move(found, move) for seat, move in trick}
        rows.append([_who(found, int(trick[0][0])), *(cards[seat] for seat in seats), _who(found, winner)])
    out.say()
    out.heading("A best line")
    out.table(["Led by", *(_who(found, int(seat)) for seat in seats), "Won by"], rows, indent="  ")
    if outcome.headline:
        out.say(f"On this line: {with_names(outcome.headline, found.names)}.")
    if outcome.payouts is None:
        out.say(f"What it pays cannot be said without {listed(found.left_out)}.")
        return
    out.say(f"It pays {_paid(found, outcome.payouts)}.")
    if not outcome.only_payout:
        out.say("Another line with the same points may pay differently, by who wins which trick.")


def _hand(out: Output, hand: HandMarks, label: str) -> None:
    if hand.skipped:
        return out.say(hand.skipped)
    where = f"{hand.address}: " if hand.address else ""
    out.heading(f"{label}{where}{with_names(hand.headline, hand.names)}")
    side = _who(hand, *hand.side)
    if hand.points is not None:
        took = "" if hand.taken is None else f", and took {hand.taken}"
        out.say(f"With best play by all, {side} would take {hand.points} card points{took}.")
    if hand.contract:
        out.say(_bid(hand.contract, hand.bid_made, hand.points is not None))
        out.say("Card points here are those of the tricks alone, without meld or any buried cards.")
    for method, costs in (
        ("solver", [">Cost", f"Points for {side}"]),
        ("playouts", [f">Mean {hand.measure} lost", "95% interval"]),
    ):
        rows = (_mark(hand, mark) for mark in hand.marks if mark.method == method)
        out.table([">Move", "Player", "Chose", "Better", *costs, ""], rows, indent="  ")
    if not hand.cards_played:
        out.say("No cards were played.")
    if hand.methods and not hand.marks:
        out.say("No move that was judged is shown to have cost anything.")
    elif not hand.methods and not hand.unjudged:
        out.say("No move was judged: the solver had no card to judge, and there were no playouts.")
    if any(mark.better is None for mark in hand.marks):
        out.say("Where no better card is named, one is proved to exist, but there was no time to find it.")
    if hand.unjudged:
        out.say(f"There was no time to judge {_moves(hand.unjudged)}.")
    return None


def _mark(hand: HandMarks, mark: Mark) -> list[Part]:
    if mark.interval:
        cost = [f"{mark.loss:.2f}", f"{mark.interval[0]:.2f} to {mark.interval[1]:.2f}"]
        remark = ("", "")
    else:
        cost, remark = [figure(mark.loss), f"{mark.before} → {mark.after}"], (BID_TURNS[mark.bid], "bold red")
    return [
        str(mark.move),
        _who(hand, mark.seat),
        _move(hand, mark.played),
        _move(hand, mark.better) if mark.better else "not found",
        *cost,
        remark,
    ]


def _bid(contract: Contract, made: bool | None, is_solved: bool) -> str:
    needs = counted(contract.needs, "card point")
    if contract.least == contract.needs:
        terms = f"needs {needs}"
    else:
        terms = f"needs from {contract.least} to {needs}, depending on the rest of the score"
    if made is None:
        verdict = (
            "The card points alone do not settle it"
            if is_solved
            else "The time ran out before this was settled"
        )
    else:
        verdict = f"With best play it {'is made' if made else 'fails'}"
    return f"The bid of {contract.bid} {terms}. {verdict}."


def _moves(numbers: Sequence[int]) -> str:
    """Return "moves 1 to 3 and 7"."""
    runs = [
        [number for _, number in run]
        for _, run in groupby(enumerate(numbers), lambda each: each[1] - each[0])
    ]
    spans = [str(run[0]) if len(run) == 1 else f"{run[0]} to {run[-1]}" for run in runs]
    return f"{'move' if len(numbers) == 1 else 'moves'} {listed(spans)}"


def _mean(value: float) -> str:
    # Adding 0 turns -0.0 into 0.0.
    return f"{round(value, 2) + 0:+.2f}"


def _span(low: float, high: float) -> str:
    return figure(low) if low == high else f"{figure(low)} to {figure(high)}"


def _who(found: Comparison | HandMarks, *seats: Seat) -> str:
    return " and ".join(with_names(f"seat {seat}", found.names) for seat in seats)


def _paid(found: Comparison, payouts: Sequence[int]) -> str:
    return ", ".join(f"{_who(found, seat)} {signed(amount)}" for seat, amount in enumerate(payouts, start=1))


def _move(found: Comparison | HandMarks, move: str) -> str:
    verb, *words = move.split()
    if verb == "play" and words:
        return " ".join((PACKS[found.pack].show(words[0]), *words[1:]))
    return move
