"""Each event in a pontoon player's words."""

from ...engine.cards import FRENCH, HIDDEN
from ...engine.events import Event
from ...engine.scene import Remark, counted
from ...errors import listed
from . import events as ev
from .holding import total

TIMES = {1: "single", 2: "double", 3: "treble"}
PASSES = {
    "kitty": ("leaves the kitty as it is", "SH-1"),
    "shoot": ("does not shoot", "SH-2"),
    "double": ("does not double", "VU-2"),
    "auction": ("does not bid", "PO-13"),
}
SUCCESSIONS = {
    "kept": "The bank stays with seat {}",
    "won": "Seat {} wins the bank",
    "bought": "Seat {} takes over the bank",
    "rotated": "The bank moves on to seat {}",
    "broke": "The banker has nothing left, so the bank passes to seat {}",
}


def narrate(event: Event) -> Remark:
    return _before_play(event) or _in_play(event) or _settlement(event) or _after_settlement(event)


def chips(count: int) -> str:
    return counted(count, "chip")


def result(judged: ev.HandJudged) -> str:
    """`18 against 17 wins single on a stake of 5`. Payouts store it, so rewording it changes the rules."""
    odds = judged.odds
    outcome = f"{'wins' if odds > 0 else 'loses'} {TIMES[abs(odds)]}" if odds else "stands off"
    versus = "" if judged.rank == "bust" else f" against {judged.against}"
    return f"{judged.rank}{versus} {outcome} on a stake of {judged.stake}"


def _before_play(event: Event) -> Remark | None:
    match event:
        case ev.DealBegun(banker=banker, kitty=kitty):
            carried = f" and a kitty of {kitty}" if kitty else ""
            return Remark(f"Seat {banker} banks, with {chips(event.chips)}{carried}", ("BK-1",))
        case ev.KittyPutUp(seat=seat, amount=amount, kitty=kitty):
            does = (
                f"puts up a kitty of {kitty}"
                if amount == kitty
                else f"adds {amount} to a kitty now of {kitty}"
            )
            return Remark(f"Seat {seat} {does}", ("SH-1",))
        case ev.Passed(seat=seat, step=step):
            does, rule = PASSES[step]
            return Remark(f"Seat {seat} {does}", (rule,))
        case ev.FirstCardsDealt(cards=cards):
            return _round("first", cards)
        case ev.SecondCardsDealt(cards=cards):
            return _round("second", cards)
        case ev.BetMade(seat=seat, amount=amount):
            return Remark(f"Seat {seat} bets {amount}", ("BK-8",))
        case ev.StakePosted(seat=seat, amount=amount):
            return Remark(f"Seat {seat} stakes {amount}", ("VU-3",))
        case ev.ShootBetMade(seat=seat, hand=hand, amount=amount):
            return Remark(f"Seat {seat} shoots {amount}{_on(hand)}", ("SH-3",))
        case ev.BankerLooked(seat=seat, card=card):
            return Remark(f"Seat {seat} looks at the bank's first card{_if_seen(card)}", ("BK-18",))
        case ev.StakesDoubled(seat=seat, stakes=stakes):
            now = listed(f"{stake} for seat {punter}" for punter, stake in enumerate(stakes, 1) if stake)
            return Remark(f"Seat {seat} doubles, making it {now}", ("VU-2",))
    return None


def _in_play(event: Event) -> Remark | None:
    match event:
        case ev.HandShown(seat=seat, cards=cards, reason="turn"):
            return Remark(f"Seat {seat} turns up {FRENCH.show(*cards)}, making {total(cards)}", ("BK-18",))
        case ev.HandShown(seat=seat, cards=cards, reason=reason):
            rule = "PO-2" if reason == "pontoon" else "VU-1"
            return Remark(f"Seat {seat} shows a {reason}: {FRENCH.show(*cards)}", (rule,))
        case ev.Declared(seat=seat, hand=hand, cards=cards):
            rank = "pontoon" if len(cards) == 2 else "royal"
            return Remark(f"Seat {seat} declares a {rank}{_on(hand)}: {FRENCH.show(*cards)}", ("PO-3",))
        case ev.PairSplit(seat=seat, hand=hand, cards=cards, stake=stake):
            text = f"Seat {seat} splits {FRENCH.show(*cards)} and stakes {stake} on hand {hand + 1}"
            return Remark(text, ("BK-11",))
        case ev.SplitDealt(seat=seat, hand=hand, cards=cards):
            text = f"Seat {seat} is dealt a card each for hands {hand} and {hand + 1}{_if_seen(*cards)}"
            return Remark(text, ("BK-11",))
        case ev.CardBought(seat=seat, hand=hand, amount=amount, card=card):
            return Remark(f"Seat {seat} buys a card for {amount}{_on(hand)}{_if_seen(card)}", ("PO-4",))
        case ev.CardTwisted(seat=seat, hand=hand, card=card):
            return Remark(f"Seat {seat} twists{_on(hand)}: {FRENCH.show(card)}", ("BK-6",))
        case ev.Stuck(seat=seat, hand=hand):
            return Remark(f"Seat {seat} sticks{_on(hand)}")
        case ev.FiveCardsMade(seat=seat, hand=hand, rule=rule):
            return Remark(f"Seat {seat} has five cards{_on(hand)} and is not bust", (rule,))
        case ev.WentBust(seat=seat, hand=hand, cards=cards):
            text = f"Seat {seat} is bust{_on(hand)} with {total(cards)}: {FRENCH.show(*cards)}"
            return Remark(text, ("BK-6",))
    return None


def _settlement(event: Event) -> Remark | None:
    match event:
        case ev.HandsShown(hands=hands):
            shown = (f"seat {hand.seat}: {FRENCH.show(*hand.cards)} ({hand.rank})" for hand in hands)
            return Remark("\n".join(("The hands are shown", *shown)), ("BK-18",))
        case ev.HandJudged(seat=seat, cards=cards, rule=rule):
            amount = f" = {event.odds * event.stake:+}" if event.odds else ""
            return Remark(f"Seat {seat} has {FRENCH.show(*cards)}: {result(event)}{amount}", (rule,))
        case ev.ShootSettled(seat=seat, hand=hand, amount=amount, bust=bust):
            does = f"wins a shoot of {amount} from" if amount > 0 else f"loses a shoot of {-amount} to"
            return Remark(f"Seat {seat} {does} the kitty{_on(hand)}", ("SH-6" if bust else "SH-7",))
        case ev.AccountSettled(seat=seat, account=account, due=due, paid=paid):
            payer, payee = ("The banker", f"seat {seat}") if account > 0 else (f"Seat {seat}", "the banker")
            text = f"{payer} pays {_payment(payee, abs(account), abs(due), abs(paid), 'the cover')}"
            return Remark(text, ("BK-14",) if due == account else ("BK-13", "BK-14"))
        case ev.NaturalPaid(seat=seat, winner=winner, owed=owed, due=due, paid=paid):
            payment = _payment(f"seat {winner}", owed, due, paid, "the winner's stack")
            return Remark(f"For the natural, seat {seat} pays {payment}", ("VU-3",))
    return None


def _after_settlement(event: Event) -> Remark:
    match event:
        case ev.BankKept(seat=seat):
            return Remark(f"Seat {seat} does not offer the bank", ("PO-12",))
        case ev.BankOffered(seat=seat, price=price):
            return Remark(f"Seat {seat} offers the bank for {price} or more", ("PO-12",))
        case ev.BidMade(seat=seat, amount=amount):
            return Remark(f"Seat {seat} bids {amount} for the bank", ("PO-13",))
        case ev.BankSold(seat=seat, buyer=buyer, price=price):
            return Remark(f"Seat {seat} sells the bank to seat {buyer} for {price}", ("PO-13",))
        case ev.KittyTakenBack(seat=seat, amount=amount):
            return Remark(f"Seat {seat} takes back the {amount} left in the kitty", ("SH-8",))
        case ev.DealEnded(next_banker=seat, reason=reason, shuffle=shuffle):
            pack = "is shuffled" if shuffle else "goes on unshuffled"
            return Remark(f"{SUCCESSIONS[reason].format(seat)}, and the pack {pack}", ("BK-16", "BK-17"))
    raise TypeError(f"{event.type} is not an event of pontoon")


def _round(which: str, cards: ev.Round) -> Remark:
    seen = [
        f"seat {seat}: {FRENCH.show(card)}" for seat, card in enumerate(cards, 1) if card and card != HIDDEN
    ]
    return Remark("\n".join((f"The {which} cards are dealt", *seen)), ("BK-5",))


def _on(hand: int) -> str:
    return f" on hand {hand}" if hand > 1 else ""


def _if_seen(*cards: str) -> str:
    return "" if HIDDEN in cards else f": {FRENCH.show(*cards)}"


def _payment(payee: str, owed: int, due: int, paid: int, cap: str) -> str:
    """`5 to seat 1`, and if more was owed, what became of the rest."""
    reasons = [f"the debt is cut to {cap} of {due}"] if due < owed else []
    if paid < due:
        reasons.append(f"{due - paid} is written off for want of chips")
    shortfall = f", of {owed} owed: {', and '.join(reasons)}" if reasons else ""
    return f"{paid} to {payee}{shortfall}"
