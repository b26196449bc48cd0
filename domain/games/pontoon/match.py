"""A match at a tournament table: the BM clauses of rules.md."""

from collections.abc import Sequence
from typing import Any

from ...engine.events import Seat
from ...engine.hand import Hand, Setup
from ...engine.match import Match, Outcome, places_by
from ...engine.shuffle import Stock
from .hand import BankingHand
from .options import Before, Options, carried
from .settlement import next_banker


class BankingMatch(Match[Options, Before]):
    def __init__(self, options: Options, seats: int, before_type: type[Before], first_banker: Seat) -> None:
        super().__init__(options, seats)
        self.before_type = before_type
        self.banker = first_banker
        self.stacks = dict.fromkeys(range(1, seats + 1), options.chips)
        self.kitty = 0
        self.heir_known = True
        self.turns_left = options.circuits * seats
        self.banked = dict.fromkeys(self.stacks, 0)
        self.went_out: dict[Seat, tuple[int, int]] = {}
        """The number of the deal on which a seat went out, and its chips at the start of that deal."""

    def next_hand(self) -> Setup[Options, Before]:
        heir, _ = next_banker(self.options.bank, self.banker, self.stacks, self.kitty)
        last_deal = self._turns_used(heir) >= self.turns_left
        before = carried(self.before_type, tuple(self.stacks.values()), self.kitty, last_deal)
        return Setup(self.options, self.seats, self.banker, before)

    def may_deal(self, seat: Seat) -> bool:
        return seat == self.banker or not (self.heir_known or self.kitty or not self.stacks[seat])

    def add(self, hand: Hand[Options, Before, Any], payouts: Sequence[int]) -> None:
        # A score line cannot say who won or bought the bank, so the next hand's own dealer is believed.
        self._hand_bank_to(hand.dealer)
        self.banked[self.banker] += 1
        at_start = self._wealth()
        for seat, amount in zip(self.stacks, payouts, strict=False):
            self.stacks[seat] += amount
        self.kitty -= sum(payouts)
        for seat, chips in self._wealth().items():
            if at_start[seat] and not chips:
                self.went_out[seat] = sum(self.banked.values()), at_start[seat]

        ended = hand.layout.ended if isinstance(hand, BankingHand) else None
        self.heir_known = ended is not None or self.options.bank == "rotate"
        heir, _ = next_banker(
            self.options.bank, self.banker, self.stacks, self.kitty, ended.next_banker if ended else None
        )
        self.turns_left -= self._turns_used(heir)
        self._hand_bank_to(heir)

    def _hand_bank_to(self, seat: Seat) -> None:
        if seat != self.banker:
            # A kitty never passes with the bank (SH-8), even if the payouts that were written forgot it.
            self.stacks = self._wealth()
            self.banker, self.kitty = seat, 0

    def _turns_used(self, heir: Seat) -> int:
        """A rotating bank also uses up the turns of the out seats that it passes over (BM-3)."""
        return (heir - self.banker) % self.seats if self.options.bank == "rotate" else 1

    def _wealth(self) -> dict[Seat, int]:
        """Each seat's chips, with the kitty counted as the banker's."""
        return self.stacks | {self.banker: self.stacks[self.banker] + self.kitty}

    @property
    def over(self) -> bool:
        return self.turns_left <= 0 or len(self.went_out) >= self.seats - 1

    def outcome(self) -> Outcome:
        wealth = self._wealth()
        return Outcome(
            scores=tuple(chips - self.options.chips for chips in wealth.values()),
            places=places_by([(chips, self.went_out.get(seat, ())) for seat, chips in wealth.items()]),
            precedence=tuple(self.banked.values()),
        )

    def kept_pack(self, hand: Hand[Options, Before, Any]) -> Stock | None:
        if isinstance(hand, BankingHand) and hand.layout.ended and not hand.layout.ended.shuffle:
            return hand.gathered_pack()
        return None
