"""A position without its deal: refusing one that no hand could reach, and laying out any other."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import combinations_with_replacement
from typing import Annotated, Any

from msgspec import Meta, Struct

from ...engine.cards import FRENCH, Cards
from ...engine.events import Seat
from ...engine.fields import read_fields
from ...engine.moves import Move
from ...engine.position import Position
from ...errors import BadInput, IllegalMove, InvalidRecord, listed
from .bidding import Bidding
from .hand import PinochleHand
from .line import suit_as_written
from .pack import SINGLE_PACK, arranged, without
from .step import Step
from .steps import PlayTricks, Score
from .words import CALLED_OFF, side_name

Figure = Annotated[int, Meta(ge=0)]
NewHand = Callable[[Sequence[Step]], PinochleHand[Any]]

_REST_OF_THE_HAND = (PlayTricks(), Score())


class Facts(Struct, frozen=True):
    """A list has a figure for each side. A lone figure is for the bidder's side, or else seat 1's."""

    trump: str
    lead: Seat
    points: Figure | tuple[Figure, ...]
    bidder: Seat | None = None
    bid: int | None = None
    meld: Figure | tuple[Figure, ...] | None = None
    buried: Figure | None = None
    tricks: Figure | tuple[Figure, ...] | None = None


def read_position(
    new_hand: NewHand,
    steps: Sequence[Step],
    held: Mapping[Seat, Cards],
    trick: Cards,
    facts: Mapping[str, object],
) -> Position:
    layout = _Layout(new_hand, steps, held, trick, read_fields(Facts, facts, "position"))
    try:
        layout.hand(at_best=False)
    except IllegalMove as refusal:
        raise InvalidRecord(f"trick: it breaks {refusal.rule}: {refusal.reason}.") from None
    return Position(
        partial(layout.hand, at_best=False), partial(layout.hand, at_best=True), layout.left_out()
    )


class _Layout:
    def __init__(
        self, new_hand: NewHand, steps: Sequence[Step], held: Mapping[Seat, Cards], trick: Cards, facts: Facts
    ) -> None:
        self.new_hand, self.trick, self.facts = new_hand, trick, facts
        self.state = new_hand(_REST_OF_THE_HAND).state
        self.rules = rules = self.state.rules
        if rules.short_scores:
            raise InvalidRecord(
                "options.short_scores: it is for score lines. Give a position's figures in full."
            )
        try:
            self.trump = FRENCH.read_suit(suit_as_written(facts.trump))
        except BadInput as error:
            raise InvalidRecord(f"trump: {error}") from None
        self._check_seats(held)
        self._check_bid(next((step for step in steps if isinstance(step, Bidding)), None))
        self.ours = self.state.side_of(facts.bidder or 1)
        self.sides = sorted({self.state.side_of(seat) for seat in self.state.players})
        self.held = self._before_the_trick(held)
        self.gone = self._cards_gone()
        self.played = len(self.gone) // rules.players - bool(rules.widow)
        self.most_meld = rules.melds.count(rules.pack, "S").points * (2 if rules.partners else 1)
        self.meld, self.tricks = self._meld(), self._tricks()
        self.points = self._points()
        self.burials = self._burials()

    def hand(self, at_best: bool) -> PinochleHand[Any]:
        """Return the hand, with all that was left out at its best or its worst for the bidder."""
        hand = self.new_hand(_REST_OF_THE_HAND)
        state, facts = hand.state, self.facts
        state.trump, state.bidder, state.bid = self.trump, facts.bidder or 0, facts.bid or 0
        state.held |= {seat: arranged(cards) for seat, cards in self.held.items()}
        state.buried = self.burials[-1 if at_best else 0]
        points = dict(self.points)
        if unknown := [side for side in self.sides if side not in points]:
            rest = self._points_untold() - self.rules.counting.points(state.buried)
            points[unknown[-1 if at_best else 0]] = rest
        for side in self.sides:
            taken = state.points[side + 1] = points.get(side, 0)
            state.meld[side + 1] = self.meld.get(side, self.most_meld if at_best else 0)
            # Only whether a side has won a trick can matter.
            state.tricks[side + 1] = self.tricks.get(side, int(bool(taken or (at_best and self.played))))
        hand.lead_from(facts.lead)
        for card in self.trick:
            hand.play(hand.to_move or 0, Move(f"play {card}", "play", (card,)))
        return hand

    def left_out(self) -> tuple[str, ...]:
        pointless = [side for side in self.sides if not self.points.get(side) and side not in self.tricks]
        gaps = {
            "each side's meld" if self.ours in self.meld else "the meld": len(self.meld) < len(self.sides),
            "the buried points": len(self.burials) > 1,
            "each side's points": len(self.points) < len(self.sides) - 1 and not self.rules.only_bidder_melds,
            "the tricks won": bool(pointless and self.played and self.rules.saving.tricks),
        }
        return tuple(gap for gap, is_open in gaps.items() if is_open)

    def _check_seats(self, held: Mapping[Seat, Cards]) -> None:
        players = sorted(self.state.players)
        if any(held.get(seat) for seat in self.state.seats if seat not in players):
            raise InvalidRecord("held: the dealer sits out (AP-1), so leave that seat out.")
        if missing := [seat for seat in players if seat not in held]:
            raise InvalidRecord(
                f'held: give the cards of seat {missing[0]}, or "" if it has played its last.'
            )
        for key, seat in ("lead", self.facts.lead), ("bidder", self.facts.bidder):
            if seat is not None and seat not in players:
                raise InvalidRecord(f"{key}: {seat} is not a seat in play. Those are {listed(players)}.")

    def _check_bid(self, auction: Bidding | None) -> None:
        contract = self.facts.bidder, self.facts.bid
        if auction is None:
            if contract != (None, None):
                raise InvalidRecord("bidder: this game has no auction, so leave out bidder and bid.")
            return
        if None in contract:
            raise InvalidRecord("bidder: this game has an auction, so give both bidder and bid.")
        try:
            auction.check_result(self.state, self.facts.bid)
        except IllegalMove as refusal:
            raise InvalidRecord(f"bid: it breaks {refusal.rule}: {refusal.reason}.") from None

    def _before_the_trick(self, held: Mapping[Seat, Cards]) -> dict[Seat, Cards]:
        """Return the hands with the trick's cards back in them."""
        if len(self.trick) >= self.rules.players:
            raise InvalidRecord(
                f"trick: give at most {self.rules.players - 1} of its cards. A whole trick goes into points."
            )
        hands, seat = {seat: held[seat] for seat in sorted(self.state.players)}, self.facts.lead
        for card in self.trick:
            hands[seat], seat = (*hands[seat], card), self.state.left_of[seat]
        sizes = [len(cards) for cards in hands.values()]
        if len(set(sizes)) > 1:
            counts = listed([f"seat {seat} has {len(cards)}" for seat, cards in hands.items()])
            counting = "counting the trick, " if self.trick else ""
            raise InvalidRecord(f"held: every seat must have as many cards, but {counting}{counts}.")
        if not 1 <= sizes[0] <= self.rules.hand_size:
            raise InvalidRecord(f"held: a seat has from 1 to {self.rules.hand_size} cards, not {sizes[0]}.")
        return hands

    def _cards_gone(self) -> list[str]:
        """Return the cards of the earlier tricks, with those that were buried."""
        in_play = [card for cards in self.held.values() for card in cards]
        for card, copies in Counter(in_play).items():
            if not (supply := self.rules.pack.count(card)):
                raise InvalidRecord(f"held: the pack has no {card}.")
            if copies > supply:
                raise InvalidRecord(f"held: {card} is there {copies} times, but the pack has only {supply}.")
        return without(self.rules.pack, in_play)

    def _by_side(self, key: str, figures: int | tuple[int, ...] | None) -> dict[int, int]:
        if not isinstance(figures, tuple):
            return {} if figures is None else {self.ours: figures}
        if len(figures) != self.state.sides:
            raise InvalidRecord(
                f"{key}: give one figure for each of the {self.state.sides} sides, not {len(figures)}; "
                f"or a lone figure, for {self._who(self.ours)}."
            )
        if any(figure for side, figure in enumerate(figures) if side not in self.sides):
            raise InvalidRecord(f"{key}: the dealer sits out (AP-1), so its figure is 0.")
        return {side: figures[side] for side in self.sides}

    def _who(self, side: int) -> str:
        return side_name(side, self.rules.partners)

    def _meld(self) -> dict[int, int]:
        rules, melds = self.rules, self._by_side("meld", self.facts.meld)
        for side, meld in melds.items():
            cannot = f"meld: {self._who(side)} cannot have {meld}"
            if meld > self.most_meld:
                raise InvalidRecord(f"{cannot}: no cards meld more than {self.most_meld}.")
            if meld % 10 and rules.pack is SINGLE_PACK:
                raise InvalidRecord(f"{cannot}: every meld in this game is a multiple of 10.")
            if meld and rules.only_bidder_melds and side != self.ours:
                raise InvalidRecord(f"meld: {self._who(side)} has {meld}, but only the bidder melds.")
        melds = {side: meld if meld >= rules.board else 0 for side, meld in melds.items()}
        if self.ours in melds and (
            ending := rules.no_play(self.facts.bid or 0, self.trump, melds[self.ours])
        ):
            why = CALLED_OFF[ending]
            raise InvalidRecord(f"meld: this hand would not be played ({why.rule}): {why.reason}.")
        others = [side for side in self.sides if side != self.ours and rules.only_bidder_melds]
        return melds | dict.fromkeys(others, 0)

    def _tricks(self) -> dict[int, int]:
        tricks = self._by_side("tricks", self.facts.tricks)
        told, untold = sum(tricks.values()), [side for side in self.sides if side not in tricks]
        if told > self.played or (told < self.played and not untold):
            raise InvalidRecord(f"tricks: the cards held show that {self.played} were played, not {told}.")
        if len(untold) == 1:
            tricks[untold[0]] = self.played - told
        # Whoever leads has won the last trick.
        leaders = self.state.side_of(self.facts.lead)
        if self.played and tricks.get(leaders) == 0:
            raise InvalidRecord(f"tricks: seat {self.facts.lead} leads, so it has won a trick.")
        return tricks

    def _points(self) -> dict[int, int]:
        points, counting = self._by_side("points", self.facts.points), self.rules.counting
        if (told := sum(points.values())) > (gone := counting.points(self.gone)):
            raise InvalidRecord(f"points: {told} are given, but the cards that are gone hold only {gone}.")
        sums = _sums_by_count([counting.values[card] for card in self.gone])
        for side, taken in points.items():
            counts = [self.tricks[side]] if side in self.tricks else range(self.played + 1)
            if not any(taken in sums[tricks * self.rules.players] for tricks in counts):
                won = f", who won {self.tricks[side]}" if side in self.tricks else ""
                raise InvalidRecord(f"points: no tricks make the {taken} given for {self._who(side)}{won}.")
        return points

    def _points_untold(self) -> int:
        return self.rules.counting.points(self.gone) - sum(self.points.values())

    def _burials(self) -> list[Cards]:
        """Return a burial for each number of points that the bidder can have buried, the fewest first."""
        rules, given, untold = self.rules, self.facts.buried, self._points_untold()
        if given and not rules.widow:
            raise InvalidRecord("buried: no cards are buried in this game.")
        by_points = {
            rules.counting.points(cards): cards
            for cards in combinations_with_replacement(sorted(set(self.gone)), rules.widow)
            if not without(cards, self.gone)
        }
        if given is not None and given not in by_points:
            raise InvalidRecord(f"buried: no {rules.widow} of the cards that are gone make {given} points.")
        is_all_told = len(self.points) == len(self.sides) or not self.played
        fitting = [
            cards
            for points, cards in sorted(by_points.items())
            if given in (None, points) and (points == untold if is_all_told else points <= untold)
        ]
        if not fitting:
            told, gone = sum(self.points.values()) + (given or 0), rules.counting.points(self.gone)
            widow = ", with those buried" if rules.widow else ""
            raise InvalidRecord(f"points: {told} are given, but the cards that are gone hold {gone}{widow}.")
        return fitting


def _sums_by_count(values: Sequence[int]) -> list[set[int]]:
    """Return, for each number of these cards, what so many can add up to."""
    sums: list[set[int]] = [{0}]
    for value in values:
        more = [{total + value for total in totals} for totals in sums]
        sums = [a | b for a, b in zip([*sums, set()], [set(), *more], strict=True)]
    return sums
