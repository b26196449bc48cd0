"""The lines of each seat's payout, and the account of a deal. Both are read off its events."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from ...engine.cards import FRENCH
from ...engine.events import Event, Line, PayoutMade, Seat, payout
from ...engine.scene import Account
from . import events as ev
from .layout import Layout
from .words import narrate, result

Entries: TypeAlias = Iterator[tuple[Seat, Line]]

WORKINGS = (
    ev.KittyPutUp,
    ev.StakesDoubled,
    ev.HandJudged,
    ev.ShootSettled,
    ev.AccountSettled,
    ev.NaturalPaid,
    ev.BankSold,
    ev.KittyTakenBack,
    ev.DealEnded,
)


def payouts(history: Sequence[Event], layout: Layout) -> list[PayoutMade]:
    lines: dict[Seat, list[Line]] = {seat: [] for seat in layout.start}
    for event in history:
        for seat, line in _entries(event, layout):
            lines[seat].append(line)
    return [payout(seat, *(own or [_no_part(seat, layout)])) for seat, own in lines.items()]


def _no_part(seat: Seat, layout: Layout) -> Line:
    if seat in layout.players:
        return Line("a natural that neither pays nor wins", 0, ("VU-3",))
    return Line("out", 0, ("BK-1",))


def _entries(event: Event, layout: Layout) -> Entries:
    match event:
        case ev.HandJudged(seat=seat, hand=hand):
            label = _which(seat, hand, layout) + result(event)
            yield from _with_banker(seat, layout, label, event.odds * event.stake, event.rule)
        case ev.AccountSettled(seat=seat, account=account, due=due, paid=paid):
            if due != account:
                label = f"account of {abs(account)} cut to the cover of {abs(due)}"
                yield from _with_banker(seat, layout, label, due - account, "BK-13")
            if paid != due:
                label = f"written off, as {'the banker' if due > 0 else 'the punter'} had only {abs(paid)}"
                yield from _with_banker(seat, layout, label, paid - due, "BK-14")
        case ev.NaturalPaid():
            yield from _for_natural(event)
        case ev.KittyPutUp(seat=seat, amount=amount):
            yield seat, Line("put into the kitty", -amount, ("SH-1",))
        case ev.ShootSettled(seat=seat, hand=hand, amount=amount, bust=bust):
            label = f"shoot bet of {abs(amount)} {'won from' if amount > 0 else 'lost to'} the kitty"
            yield seat, Line(_which(seat, hand, layout) + label, amount, ("SH-6" if bust else "SH-7",))
        case ev.KittyTakenBack(seat=seat, amount=amount):
            yield seat, Line("taken back from the kitty", amount, ("SH-8",))
        case ev.BankSold(seat=seat, buyer=buyer, price=price):
            yield seat, Line(f"sold the bank to seat {buyer}", price, ("PO-13",))
            yield buyer, Line(f"bought the bank from seat {seat}", -price, ("PO-13",))


def _which(seat: Seat, hand: int, layout: Layout) -> str:
    return f"hand {hand}, " if len(layout.hands[seat]) > 1 else ""


def _with_banker(seat: Seat, layout: Layout, label: str, amount: int, rule: str) -> Entries:
    yield seat, Line(label, amount, (rule,))
    yield layout.banker, Line(f"seat {seat}: {label}", -amount, (rule,))


def _for_natural(event: ev.NaturalPaid) -> Entries:
    amounts = {
        f"double the minimum bet for seat {event.winner}'s natural": event.owed,
        f"cut to the winner's stack of {event.due}": event.due - event.owed,
        f"written off, as the loser had only {event.paid}": event.paid - event.due,
    }
    for label, amount in amounts.items():
        if amount:
            yield event.seat, Line(label, -amount, ("VU-3",))
            yield event.winner, Line(f"seat {event.seat}: {label}", amount, ("VU-3",))


def account(history: Sequence[Event], layout: Layout) -> Account:
    workings = tuple(narrate(event) for event in history if isinstance(event, WORKINGS))
    return Account(_headline(history, layout), workings)


def _headline(history: Sequence[Event], layout: Layout) -> str:
    seat = next((event.winner for event in history if isinstance(event, ev.NaturalPaid)), layout.banker)
    shown = (hand for event in history if isinstance(event, ev.HandsShown) for hand in event.hands)
    held = next(f"{FRENCH.show(*hand.cards)} ({hand.rank})" for hand in shown if hand.seat == seat)
    gain = layout.chips[seat] - layout.start[seat]
    ends = f"{abs(gain)} {'up' if gain > 0 else 'down'}" if gain else "level"
    kitty = f", with {layout.kitty} left in the kitty" if layout.kitty else ""
    return f"Seat {seat} {'banked with' if seat == layout.banker else 'had'} {held} and ended {ends}{kitty}"
