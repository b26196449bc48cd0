"""Stacks carried from round to round, who goes out, and who wins (CA-34 to CA-37)."""

from collections.abc import Mapping, Sequence
from typing import Any

from ...engine.events import Seat
from ...engine.hand import Hand, Setup
from ...engine.match import Match, Outcome, places_by
from ...engine.shuffle import Stock
from .layout import table_order
from .options import CasinoOptions, Stacks

PLAYOFF_ROUNDS = 5


class CasinoMatch(Match[CasinoOptions, Stacks]):
    def __init__(self, options: CasinoOptions, seats: int, shoe_size: int) -> None:
        super().__init__(options, seats)
        self.shoe_size = shoe_size
        self.dealer = seats
        self.rounds = 0
        self.stacks = dict.fromkeys(range(1, seats + 1), options.chips)
        """These give the scores, so a play-off leaves them alone."""
        self.exits: dict[Seat, tuple[int, int, int]] = {}
        """For a seat that is out: its last round, and its chips after and before that round's payouts."""
        self.contenders: dict[Seat, int] = {}
        """The stacks of the seats that must play another round of a play-off."""
        self.playoff_rounds = 0
        self.playoff_results: dict[Seat, tuple[int, int]] = {}
        """For a seat in the play-off: the last round that it played there, and its chips after it."""

    def next_hand(self) -> Setup[CasinoOptions, Stacks]:
        playing = self.contenders or self.stacks
        stacks = tuple(playing.get(seat, 0) for seat in self.stacks)
        return Setup(self.options, self.seats, self.dealer, Stacks(stacks))

    def add(self, hand: Hand[CasinoOptions, Stacks, Any], payouts: Sequence[int]) -> None:
        before, paid = self.next_hand().before.stacks, dict(enumerate(payouts, start=1))
        order = table_order(hand.dealer, before, self.options.min_bet)
        after = {seat: before[seat - 1] + paid.get(seat, 0) for seat in order}
        if order:
            self.dealer = order[0]
        if self.contenders:
            self._add_playoff_round(after)
        else:
            self._add_round(after)

    def _add_round(self, after: Mapping[Seat, int]) -> None:
        """`after` is in table order."""
        self.rounds += 1
        standing = {seat: (self.rounds, chips, self.stacks[seat]) for seat, chips in after.items()}
        self.stacks.update(after)
        self.exits |= {seat: standing[seat] for seat in after if after[seat] < self.options.min_bet}
        still_in = [seat for seat in after if seat not in self.exits]
        if self.rounds in self.options.cut_after and len(still_in) > 1:
            # Of equals, min takes the first, and that must be the seat that bet last.
            cut = min(reversed(still_in), key=standing.__getitem__)
            self.exits[cut], self.stacks[cut] = standing[cut], 0
        if self._played_out:
            self.contenders = self._tied_for_the_lead(self.stacks)

    def _add_playoff_round(self, after: Mapping[Seat, int]) -> None:
        self.playoff_rounds += 1
        self.playoff_results |= {seat: (self.playoff_rounds, chips) for seat, chips in after.items()}
        self.contenders = self._tied_for_the_lead(after) if self.playoff_rounds < PLAYOFF_ROUNDS else {}

    def _tied_for_the_lead(self, stacks: Mapping[Seat, int]) -> dict[Seat, int]:
        best = max(stacks.values())
        leaders = {seat: chips for seat, chips in stacks.items() if chips == best}
        return leaders if len(leaders) > 1 and best >= self.options.min_bet else {}

    @property
    def _played_out(self) -> bool:
        """Whether the match is over, but for any play-off."""
        still_in = self.seats - len(self.exits)
        return self.rounds >= self.options.hands or still_in < min(2, self.seats)

    @property
    def in_play_off(self) -> bool:
        return bool(self.contenders)

    @property
    def over(self) -> bool:
        return self._played_out and not self.contenders

    def outcome(self) -> Outcome:
        scores = tuple(chips - self.options.chips for chips in self.stacks.values())
        return Outcome(scores, places_by([self._merit(seat) for seat in self.stacks]))

    def _merit(self, seat: Seat) -> tuple[int, ...]:
        if seat in self.exits:
            return False, *self.exits[seat]
        return True, self.stacks[seat], *self.playoff_results.get(seat, ())

    def kept_pack(self, hand: Hand[CasinoOptions, Stacks, Any]) -> Stock | None:
        if hand.void or not self.options.penetration or not self.shoe_size:
            return None
        rest = hand.deal.stock.after(len(hand.dealt().get("stock", ())))
        dealt = self.shoe_size - len(rest)
        return None if 100 * dealt > self.options.penetration * self.shoe_size else rest
