"""Where every card and chip lies during a deal. It follows events and judges nothing."""

from collections.abc import Iterator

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
        self._record_cards(event)
        self._record_chips(event)

    def _record_cards(self, event: Event) -> None:
        match event:
            case ev.FirstCardsDealt() | ev.SecondCardsDealt():
                for seat, card in enumerate(event.cards, start=1):
                    if card:
                        self.as_dealt[seat].append(card)
                        self.hand(seat).cards.append(card)
            case ev.BankerLooked():
                self.banker_looked = True
            case ev.CardTwisted():
                hand = self._draw(event.seat, event.hand, event.card)
                hand.face_up.add(len(hand.cards) - 1)
                hand.twisted = True
            case ev.CardBought():
                self._draw(event.seat, event.hand, event.card)
            case ev.Stuck():
                self.hand(event.seat, event.hand).state = "stuck"
            case ev.FiveCardsMade():
                self.hand(event.seat, event.hand).state = "five cards"
            case ev.HandShown():
                hand = self.hand(event.seat)
                hand.show()
                hand.state = "open" if event.reason == "turn" else "shown"
            case ev.Declared():
                hand = self.hand(event.seat, event.hand)
                hand.show()
                hand.state = "declared"
            case ev.WentBust():
                hand = self.hand(event.seat, event.hand)
                hand.show()
                hand.state = "bust"
                if event.seat != self.banker:
                    hand.under_at = len(self.pack.under)
                    self.pack.under += event.cards
            case ev.PairSplit():
                hand = self.hand(event.seat, event.hand)
                new = Holding([hand.cards.pop()], stake=event.stake)
                self.hands[event.seat].insert(event.hand, new)
                for half in (hand, new):
                    half.show()
                    half.split = True
            case ev.SplitDealt():
                for number, card in enumerate(event.cards, start=event.hand):
                    self._draw(event.seat, number, card)
            case ev.HandsShown():
                for _, _, hand in self.every_hand():
                    hand.show()
            case ev.DealEnded():
                self.ended = event

    def _draw(self, seat: Seat, number: int, card: Card) -> Holding:
        hand = self.hand(seat, number)
        hand.cards.append(card)
        self.pack.drawn.append(card)
        return hand

    def _record_chips(self, event: Event) -> None:
        match event:
            case ev.FirstCardsDealt():
                self.cover = self.chips[self.banker]
            case ev.BetMade() | ev.StakePosted():
                self.bets[event.seat] = self.hand(event.seat).stake = event.amount
            case ev.StakesDoubled():
                for seat in self.punters:
                    self.hand(seat).stake = event.stakes[seat - 1]
            case ev.CardBought():
                hand = self.hand(event.seat, event.hand)
                hand.stake += event.amount
                hand.last_buy = event.amount
            case ev.HandJudged():
                self.judged.append(event)
            case ev.AccountSettled():
                self._pay(self.banker, event.seat, event.paid)
            case ev.NaturalPaid():
                self._pay(event.seat, event.winner, event.paid)
            case ev.KittyPutUp():
                self._pay_from_kitty(event.seat, -event.amount)
            case ev.ShootBetMade():
                hand = self.hand(event.seat, event.hand)
                hand.shoot += event.amount
                hand.shot_at_fourth_card = len(hand.cards) == 3
                self.unsettled_shoots += event.amount
            case ev.ShootSettled():
                self.unsettled_shoots -= abs(event.amount)
                self._pay_from_kitty(event.seat, event.amount)
            case ev.KittyTakenBack():
                self._pay_from_kitty(event.seat, event.amount)
            case ev.BankOffered():
                self.asking_price = event.price
            case ev.BidMade():
                self.high_bid = event
            case ev.BankSold():
                self._pay(event.buyer, event.seat, event.price)

    def _pay(self, payer: Seat, payee: Seat, amount: int) -> None:
        self.chips[payer] -= amount
        self.chips[payee] += amount

    def _pay_from_kitty(self, seat: Seat, amount: int) -> None:
        self.kitty -= amount
        self.chips[seat] += amount
