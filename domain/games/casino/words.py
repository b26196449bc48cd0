"""Each event, and the account of a finished round, in the words of the game's players."""

from collections.abc import Iterator, Sequence

from ...engine.cards import HIDDEN, Cards
from ...engine.events import Event, PayoutMade, Seat
from ...engine.scene import Account, Remark
from ...errors import listed
from . import events as ev
from .counting import count, spoken
from .layout import Box, Layout
from .payouts import name_of
from .traits import Traits

VOID = "The shoe runs out: the round is void, and is dealt again from a fresh shoe"


def narrate(event: Event, traits: Traits) -> Remark:
    show, say = traits.pack.show, traits.dialect
    match event:
        case ev.BetPlaced(seat=seat, amount=amount):
            return Remark(f"Seat {seat} bets {amount}", ("CA-11",))
        case ev.CardsDealt(hands=hands, house=house):
            piles = [*((f"seat {seat}", cards) for seat, cards in enumerate(hands, 1)), ("house", house)]
            shown = [f"{name}: {_counted(cards, traits)}" for name, cards in piles if cards]
            return Remark("\n".join(("The cards are dealt", *shown)), ("CA-6",))
        case ev.InsuranceTaken(seat=seat, amount=amount):
            return Remark(f"Seat {seat} insures for {amount}", ("CA-13",))
        case ev.InsuranceDeclined(seat=seat):
            return Remark(f"Seat {seat} declines insurance", ("CA-13",))
        case ev.HandHit(seat=seat, hand=hand, card=card, total=total, soft=soft):
            drew = f"draws {show(card)}, making {spoken(total, soft)}"
            return Remark(f"{_who(seat, hand)} {say.hit}s and {drew}", ("CA-16",))
        case ev.HandStood(seat=seat, hand=hand, total=total, soft=soft):
            return Remark(f"{_who(seat, hand)} {say.stand}s on {spoken(total, soft)}", ("CA-17",))
        case ev.HandDoubled(seat=seat, hand=hand, amount=amount, card=card, total=total, soft=soft):
            drew = f"draws {show(card)}, making {spoken(total, soft)}"
            return Remark(f"{_who(seat, hand)} {say.double}s for {amount} and {drew}", ("CA-18",))
        case ev.HandRescued(seat=seat, hand=hand, returned=returned):
            return Remark(f"{_who(seat, hand)} {say.rescue}s, and takes back {returned}", ("CA-19",))
        case ev.PairSplit(seat=seat, hand=hand, cards=cards, amount=amount):
            return Remark(f"{_who(seat, hand)} splits {show(*cards)} for {amount} more", ("CA-20",))
        case ev.SplitHandDrew(seat=seat, hand=hand, card=card, total=total, soft=soft):
            return Remark(
                f"{_who(seat, hand)} is dealt {show(card)}, making {spoken(total, soft)}", ("CA-20",)
            )
        case ev.HandSurrendered(seat=seat):
            return Remark(f"Seat {seat} surrenders", ("CA-21",))
        case ev.HandFinished(seat=seat, hand=hand, how=how, total=total):
            return Remark(f"{_who(seat, hand)} {_finished(how, total, traits)}", ("CA-15",))
        case ev.HouseRevealed(cards=cards, peeked=True):
            return Remark(f"The house peeks, and turns up {show(*cards)}", ("CA-14",))
        case ev.HouseRevealed(cards=cards, total=total, soft=soft):
            return Remark(f"The house shows {show(*cards)}, making {spoken(total, soft)}", ("CA-8",))
        case ev.HouseDrew(card=card, total=total, soft=soft):
            return Remark(f"The house draws {show(card)}, making {spoken(total, soft)}", _house_rules(traits))
        case ev.HouseFinished(how="standing", contested=False):
            return Remark("No hand is left to beat, so the house draws no more", _house_rules(traits))
        case ev.HouseFinished(how=how, total=total):
            rules = ("CA-10",) if how == "natural" else _house_rules(traits)
            return Remark(f"The house {_finished(how, total, traits)}", rules)
        case _:
            return Remark(VOID, ("CA-34",))


def account(layout: Layout, payouts: Sequence[PayoutMade]) -> Account:
    if layout.phase == "void":
        return Account(VOID)
    house, traits = layout.house, layout.traits
    results = listed(f"seat {box.seat} {result(payouts[box.seat - 1].amount)}" for box in layout.order)
    takings = -sum(made.amount for made in payouts)
    workings = [
        Remark(f"House: {traits.pack.show(*house.cards)} ({name_of(layout, house)})", _house_rules(traits))
    ]
    for box in layout.order:
        workings += _workings(layout, box, payouts[box.seat - 1])
    workings.append(Remark(f"In all, the house {result(takings)}", ("CA-24",)))
    if house.state == "standing" and not layout.best_standing:
        return Account(f"The house had no hand to beat: {results}", tuple(workings))
    return Account(f"The house {_finished(house.state, house.total, traits)}: {results}", tuple(workings))


def result(amount: int) -> str:
    return f"wins {amount}" if amount > 0 else f"loses {-amount}" if amount else "breaks even"


def _workings(layout: Layout, box: Box, made: PayoutMade) -> Iterator[Remark]:
    """How each hand came by its total and its stake. The payout's own lines say what became of them."""
    traits = layout.traits
    for hand in box.hands:
        stake = " + ".join((f"bet {box.bet}", *(f"{traits.dialect.double} {more}" for more in hand.doubles)))
        total, rules = name_of(layout, hand), ["CA-10"]
        if hand.doubles:
            stake += f" = {hand.stake}"
            rules.append("CA-18")
        if count(hand.cards) != (hand.total, hand.soft):
            total += ", as an ace held before a double counts 1"
        cards = traits.pack.show(*hand.cards)
        yield Remark(f"{_who(box.seat, hand.number)}: {cards} ({total}); {stake}", tuple(rules))
    changes = "".join(f" {'-' if line.amount < 0 else '+'} {abs(line.amount)}" for line in made.lines)
    yield Remark(f"Seat {box.seat}'s chips: {box.stack}{changes} = {box.stack + made.amount}", ("CA-24",))


def _who(seat: Seat, hand: ev.HandNumber) -> str:
    return f"Seat {seat} (hand {hand})" if hand else f"Seat {seat}"


def _counted(cards: Cards, traits: Traits) -> str:
    shown = traits.pack.show(*cards)
    return shown if HIDDEN in cards else f"{shown} ({spoken(*count(cards))})"


def _finished(how: str, total: int, traits: Traits) -> str:
    match how:
        case "natural":
            return f"has {traits.dialect.natural}"
        case "bust":
            return f"is bust with {total}"
        case "paid":
            return "has 21, which wins at once"
        case "trick":
            return "has a five-card trick"
        case _:
            return f"{traits.dialect.stand}s on {total}"


def _house_rules(traits: Traits) -> tuple[str, ...]:
    return ("CA-32",) if traits.house_chases else ("CA-22", "CA-23")
