"""Paying the accounts (BK-12 to BK-14), and who banks next (BK-16)."""

from collections.abc import Iterator, Mapping

from ...engine.events import Seat, seats_after
from .events import AccountSettled, Succession
from .layout import Layout
from .options import Bank


def settle_accounts(layout: Layout) -> Iterator[AccountSettled]:
    """Each payment must be recorded before the next is asked for: the banker pays with what he collects."""
    accounts = dict.fromkeys(layout.punters, 0)
    for judged in layout.judged:
        accounts[judged.seat] += judged.odds * judged.stake
    for seat, account in accounts.items():
        if account < 0:
            due = min(-account, layout.cover)
            yield AccountSettled(seat, account, -due, -min(due, layout.chips[seat]))
    for seat, account in accounts.items():
        if account > 0:
            due = min(account, layout.cover)
            yield AccountSettled(seat, account, due, min(due, layout.chips[layout.banker]))


def next_banker(
    bank: Bank, banker: Seat, chips: Mapping[Seat, int], kitty: int, winner: Seat | None = None
) -> tuple[Seat, Succession]:
    punters = [seat for seat in seats_after(banker, len(chips))[:-1] if chips[seat]]
    if not punters:
        return banker, "kept"
    if bank == "rotate":
        return punters[0], "rotated"
    if winner in punters:
        return winner, "won"
    return (banker, "kept") if chips[banker] or kitty else (punters[0], "broke")
