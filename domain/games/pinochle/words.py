"""Each event in a Pinochle player's words."""

from collections.abc import Iterable

from ...cards import FRENCH, HIDDEN, SUIT_NAMES, Cards
from ...events import Event
from ...scene import Remark
from . import events as ev
from .melds import Meld
from .pack import arranged


def narrate(event: Event) -> Remark:
    match event:
        case ev.HandDealt(hands=hands, widow=widow):
            piles = [(f"seat {seat}", cards) for seat, cards in enumerate(hands, start=1)]
            seen = [f"{name}: {_show(cards)}" for name, cards in (*piles, ("widow", widow)) if _seen(cards)]
            return Remark("\n".join(("The cards are dealt", *seen)), ("PN-16",))
        case ev.BidMade(seat=seat, points=points):
            return Remark(f"Seat {seat} bids {points}", ("PN-6",))
        case ev.Passed(seat=seat):
            return Remark(f"Seat {seat} passes", ("PN-5",))
        case ev.AuctionWon(seat=seat, points=points):
            return Remark(f"Seat {seat} takes the bid at {points}", ("PN-5",))
        case ev.Looked(seat=seat):
            return Remark(f"Seat {seat} looks at the widow", ("AP-6",))
        case ev.Folded(seat=seat):
            return Remark(f"Seat {seat} folds without looking", ("AP-6",))
        case ev.WidowTurned(seat=seat, cards=cards):
            return Remark(f"The widow is {FRENCH.show(*cards)}, and seat {seat} takes it", ("AP-7",))
        case ev.TrumpNamed(seat=seat, suit=suit):
            return Remark(f"Seat {seat} names {SUIT_NAMES[suit]}", ("AP-7",))
        case ev.MeldAnnounced(seat=seat, points=points):
            return Remark(f"Seat {seat} announces a meld of {points}", ("AP-8",))
        case ev.CardsBuried(seat=seat, cards=cards):
            return Remark(f"Seat {seat} buries {_show(cards) if _seen(cards) else 'three cards'}", ("AP-10",))
        case ev.MeldShown(seat=seat, points=points, melds=melds, cards=cards):
            shown = f"{meld_sum(points, melds)}: {_show(cards)}" if melds else "no meld"
            return Remark(f"Seat {seat} shows {shown}", ("PN-8",))
        case ev.Conceded(seat=seat):
            return Remark(f"Seat {seat} concedes", ("AP-11",))
        case ev.CardPlayed(seat=seat, card=card):
            return Remark(f"Seat {seat} plays {FRENCH.show(card)}")
        case ev.TrickWon(seat=seat, points=points, last=last):
            return Remark(f"Seat {seat} wins the {'last ' * last}trick, worth {points}", ("PN-10", "PN-14"))
        case ev.BuriedShown(seat=seat, cards=cards):
            return Remark(f"Seat {seat} had buried {_show(cards)}", ("PN-15",))
        case ev.HandScored(bidder=None):
            return Remark("Nobody bids, and the hand is thrown in", ("AP-2",))
        case ev.HandScored(bidder=int(bidder), ending="played", meld=meld, points=points, buried=buried):
            total = meld[bidder - 1] + points[bidder - 1] + buried
            return Remark(f"Seat {bidder} totals {total} against a bid of {event.bid}", ("AP-13",))
        case _:
            return Remark("The hand ends without play", ("AP-16",))


def meld_sum(points: int, melds: Iterable[Meld]) -> str:
    """`meld 190 (run 150, pinochle 40)`."""
    parts = ", ".join(f"{meld.name} {meld.points}" for meld in melds)
    return f"meld {points} ({parts})" if parts else f"meld {points}"


def _seen(cards: Cards) -> bool:
    return bool(cards) and HIDDEN not in cards


def _show(cards: Cards) -> str:
    return FRENCH.show(*arranged(cards))
