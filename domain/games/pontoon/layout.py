"""Where every card and chip lies during a deal. It follows events and judges nothing."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from ...engine.cards import Card
from ...engine.events import Event, Seat, seats_after
from . import events as ev
from .holding import Holding
from .options import Stacks
from .pack import Undealt


def seats_in(before: Stacks, banker: Seat) -> tuple[Seat, ...]:
    """The punters from eldest, and then the banker (BK-1)."""
    order = seats_after(banker, len(before.stacks))
    return tuple(seat for seat in order if seat == banker or before.stacks[seat - 1])


class Layout:
    def __init__(self, before: Stacks, banker: Seat, pack_size: int) -> None:
        self.banker = banker
        self.players = seats_in(before, banker)
        self.punters = self.players[:-1]
        self.start = dict(enumerate(before.stacks, start=1))
        self.chips = dict(self.start)
        """Stakes are counted here until they are lost (BK-12)."""
        self.kitty = before.carried_kitty()
        self.cover = 0
        self.bets: dict[Seat, int] = {}
        self.hands = {seat: [Holding()] for seat in self.players}
        self.bank_hand = self.hands[banker][0]
        self.banker_looked = False
        self.as_dealt: dict[Seat, list[Card]] = {seat: [] for seat in self.start}
        self.pack = Undealt(pack_size - 2 * len(self.players))
        self.unsettled_shoots = 0
        self.judged: list[ev.HandJudged] = []
        self.asking_price: int | None = None
        self.high_bid: ev.BidMade | None = None
        self.ended: ev.DealEnded | None = None

    def hand(self, seat: Seat, number: int = 1) -> Holding:
        return self.hands[seat][number - 1]

    def every_hand(self) -> Iterator[tuple[Seat, int, Holding]]:
        """From eldest, with the banker's last."""
        for seat, hands in self.hands.items():
            for number, hand in enumerate(hands, start=1):
                yield seat, number, hand

    def punters_hands(self) -> Iterator[tuple[Seat, int, Holding]]:
        return (place for place in self.every_hand() if place[0] != self.banker)

    def free_chips(self, seat: Seat) -> int:
        """BK-9."""
        return self.start[seat] - sum(hand.stake + hand.shoot for hand in self.hands[seat])

    def punters_with_chips(self) -> list[Seat]:
        return [seat for seat in self.punters if self.chips[seat]]

    def record(self, event: Event) -> None:
        if record := _RECORD.get(type(event)):
            record(self, event)

    def _deal_round(self, event: ev.FirstCardsDealt | ev.SecondCardsDealt) -> None:
        for seat, card in enumerate(event.cards, start=1):
            if card:
                self.as_dealt[seat].append(card)
                self.hand(seat).cards.append(card)

    def _deal_first(self, event: ev.FirstCardsDealt) -> None:
        self._deal_round(event)
        self.cover = self.chips[self.banker]

    def _look(self, event: ev.BankerLooked) -> None:
        self.banker_looked = True

    def _twist(self, event: ev.CardTwisted) -> None:
        hand = self._draw(event.seat, event.hand, event.card)
        hand.face_up.add(len(hand.cards) - 1)
        hand.twisted = True

    def _buy(self, event: ev.CardBought) -> None:
        hand = self._draw(event.seat, event.hand, event.card)
        hand.stake += event.amount
        hand.last_buy = event.amount

    def _stick(self, event: ev.Stuck) -> None:
        self.hand(event.seat, event.hand).state = "stuck"

    def _make_five_cards(self, event: ev.FiveCardsMade) -> None:
        self.hand(event.seat, event.hand).state = "five cards"

    def _show(self, event: ev.HandShown) -> None:
        hand = self.hand(event.seat)
        hand.show()
        hand.state = "open" if event.reason == "turn" else "shown"

    def _declare(self, event: ev.Declared) -> None:
        hand = self.hand(event.seat, event.hand)
        hand.show()
        hand.state = "declared"

    def _go_bust(self, event: ev.WentBust) -> None:
        hand = self.hand(event.seat, event.hand)
        hand.show()
        hand.state = "bust"
        if event.seat != self.banker:
            hand.under_at = len(self.pack.under)
            self.pack.under += event.cards

    def _split(self, event: ev.PairSplit) -> None:
        hand = self.hand(event.seat, event.hand)
        new = Holding([hand.cards.pop()], stake=event.stake)
        self.hands[event.seat].insert(event.hand, new)
        for half in (hand, new):
            half.show()
            half.split = True

    def _deal_to_split(self, event: ev.SplitDealt) -> None:
        for number, card in enumerate(event.cards, start=event.hand):
            self._draw(event.seat, number, card)

    def _show_all(self, event: ev.HandsShown) -> None:
        for _, _, hand in self.every_hand():
            hand.show()

    def _end(self, event: ev.DealEnded) -> None:
        self.ended = event

    def _draw(self, seat: Seat, number: int, card: Card) -> Holding:
        hand = self.hand(seat, number)
        hand.cards.append(card)
        self.pack.drawn.append(card)
        return hand

    def _bet(self, event: ev.BetMade | ev.StakePosted) -> None:
        self.bets[event.seat] = self.hand(event.seat).stake = event.amount

    def _double_stakes(self, event: ev.StakesDoubled) -> None:
        for seat in self.punters:
            self.hand(seat).stake = event.stakes[seat - 1]

    def _bet_on_shoot(self, event: ev.ShootBetMade) -> None:
        hand = self.hand(event.seat, event.hand)
        hand.shoot += event.amount
        hand.shot_at_fourth_card = len(hand.cards) == 3
        self.unsettled_shoots += event.amount

    def _settle_shoot(self, event: ev.ShootSettled) -> None:
        self.unsettled_shoots -= abs(event.amount)
        self._pay_from_kitty(event.seat, event.amount)

    def _offer_bank(self, event: ev.BankOffered) -> None:
        self.asking_price = event.price

    def _bid(self, event: ev.BidMade) -> None:
        self.high_bid = event

    def _pay(self, payer: Seat, payee: Seat, amount: int) -> None:
        self.chips[payer] -= amount
        self.chips[payee] += amount

    def _pay_from_kitty(self, seat: Seat, amount: int) -> None:
        self.kitty -= amount
        self.chips[seat] += amount


# A table, because `match` would try the classes one by one for every event.
_RECORD: Mapping[type[Event], Callable[[Layout, Any], None]] = {
    ev.FirstCardsDealt: Layout._deal_first,
    ev.SecondCardsDealt: Layout._deal_round,
    ev.BankerLooked: Layout._look,
    ev.CardTwisted: Layout._twist,
    ev.CardBought: Layout._buy,
    ev.Stuck: Layout._stick,
    ev.FiveCardsMade: Layout._make_five_cards,
    ev.HandShown: Layout._show,
    ev.Declared: Layout._declare,
    ev.WentBust: Layout._go_bust,
    ev.PairSplit: Layout._split,
    ev.SplitDealt: Layout._deal_to_split,
    ev.HandsShown: Layout._show_all,
    ev.DealEnded: Layout._end,
    ev.BetMade: Layout._bet,
    ev.StakePosted: Layout._bet,
    ev.StakesDoubled: Layout._double_stakes,
    ev.HandJudged: lambda layout, event: layout.judged.append(event),
    ev.AccountSettled: lambda layout, event: layout._pay(layout.banker, event.seat, event.paid),
    ev.NaturalPaid: lambda layout, event: layout._pay(event.seat, event.winner, event.paid),
    ev.KittyPutUp: lambda layout, event: layout._pay_from_kitty(event.seat, -event.amount),
    ev.ShootBetMade: Layout._bet_on_shoot,
    ev.ShootSettled: Layout._settle_shoot,
    ev.KittyTakenBack: lambda layout, event: layout._pay_from_kitty(event.seat, event.amount),
    ev.BankOffered: Layout._offer_bank,
    ev.BidMade: Layout._bid,
    ev.BankSold: lambda layout, event: layout._pay(event.buyer, event.seat, event.price),
}
