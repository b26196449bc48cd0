"""Each event in a Pinochle player's words, with the clauses of the game that it happened in."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ...engine.cards import FRENCH, HIDDEN, SUIT_NAMES, Cards
from ...engine.events import Event
from ...engine.scene import Remark
from . import events as ev
from .melds import Meld
from .pack import arranged
from .rules import Clauses


class Why(NamedTuple):
    rule: str
    reason: str


CALLED_OFF: Mapping[ev.Ending | None, Why] = {
    "made-by-meld": Why("AP-9", "the meld alone makes the bid"),
    "no-marriage": Why("DD-4", "the bidder holds no marriage"),
    "off-the-board": Why("DD-6", "the bidder's side melds less than 20"),
    "out-of-reach": Why("DD-6", "the bidder's side would fall short even with all 50 points"),
}


def narrate(event: Event, clauses: Clauses, partners: bool) -> Remark:
    match event:
        case ev.CardPlayed(seat=seat, card=card):
            return Remark(f"Seat {seat} plays {FRENCH.show(card)}")
        case ev.TrickWon(seat=seat, points=points, last=last):
            text = f"Seat {seat} wins the {'last trick' if last else 'trick'}, worth {points}"
            return Remark(text, ("PN-10", clauses.card_points))
        case ev.HandDealt(hands=hands, widow=widow):
            piles = [(f"seat {seat}", cards) for seat, cards in enumerate(hands, start=1)]
            seen = [f"{name}: {_show(cards)}" for name, cards in (*piles, ("widow", widow)) if _seen(cards)]
            return Remark("\n".join(("The cards are dealt", *seen)), ("PN-16",))
        case ev.BidMade(seat=seat, points=points):
            return Remark(f"Seat {seat} bids {points}", (clauses.bid,))
        case ev.Passed(seat=seat):
            return Remark(f"Seat {seat} passes", ("PN-5",))
        case ev.AuctionWon(seat=seat, points=points):
            return Remark(f"Seat {seat} takes the bid at {points}", ("PN-5",))
        case ev.DealerStuck(seat=seat, points=points):
            return Remark(f"Seat {seat}, the dealer, is stuck with the bid at {points}", ("PN-7",))
        case ev.BuriedShown(seat=seat, cards=cards):
            return Remark(f"Seat {seat} had buried {_show(cards)}", ("PN-15",))
        case ev.HandScored():
            return _scored(event, clauses, partners)
        case _:
            return _before_play(event, clauses)


def _before_play(event: Event, clauses: Clauses) -> Remark:
    match event:
        case ev.Looked(seat=seat):
            return Remark(f"Seat {seat} looks at the widow", (clauses.fold,))
        case ev.Folded(seat=seat):
            return Remark(f"Seat {seat} folds without looking", (clauses.fold,))
        case ev.WidowTurned(seat=seat, cards=cards):
            return Remark(f"The widow is {FRENCH.show(*cards)}, and seat {seat} takes it", (clauses.widow,))
        case ev.TrumpNamed(seat=seat, suit=suit):
            return Remark(f"Seat {seat} names {SUIT_NAMES[suit]}", (clauses.trump,))
        case ev.LastCardShown(seat=seat, card=card):
            return Remark(f"Seat {seat} turns up {_trumps(card)}", ("PP-8",))
        case ev.DixSwapped(seat=seat, dealer=dealer, card=card):
            return Remark(f"Seat {seat} gives seat {dealer} the dix for the {FRENCH.show(card)}", ("PP-9",))
        case ev.CardsGiven(seat=seat, partner=partner, cards=cards):
            return Remark(f"Seat {seat} gives {_show(cards)} to seat {partner}", ("PP-2",))
        case ev.MeldAnnounced(seat=seat, points=points):
            return Remark(f"Seat {seat} announces a meld of {points}", (clauses.meld,))
        case ev.CardsBuried(seat=seat, cards=cards):
            return Remark(f"Seat {seat} buries {_show(cards)}", (clauses.bury,))
        case ev.MeldShown(seat=seat, points=points, melds=melds, cards=cards):
            shown = f"{meld_sum(points, melds)}: {_show(cards)}" if cards else meld_sum(points, melds)
            return Remark(f"Seat {seat} shows {shown if melds else 'no meld'}", meld_rules(clauses, melds))
        case ev.BoardMissed(seat=seat, aces=aces):
            says = "announces aces around, but shows nothing" if aces else "shows nothing"
            return Remark(f"Seat {seat} {says}: the side melds less than 20", ("DD-6",))
        case ev.PlayCalledOff(ending=ending):
            return Remark(f"There is no play: {CALLED_OFF[ending].reason}", (CALLED_OFF[ending].rule,))
        case ev.Conceded(seat=seat):
            return Remark(f"Seat {seat} concedes", (clauses.concede,))
        case _:
            return _from_the_stock(event)


def _from_the_stock(event: Event) -> Remark:
    match event:
        case ev.TrumpTurned(card=card):
            return Remark(f"The card turned up is {_trumps(card)}", ("TP-1",))
        case ev.DixScored(seat=seat, points=points, how="turned"):
            return Remark(f"Seat {seat} scores {points} for turning up the dix", ("TP-1",))
        case ev.DixScored(seat=seat, points=points, how=how, face_up=card):
            does = "tables the dix" if how == "tabled" else f"exchanges the dix for the {FRENCH.show(card)}"
            return Remark(f"Seat {seat} {does}, and scores {points}", ("TP-9",))
        case ev.MeldTabled(seat=seat, meld=meld, fresh=fresh, reused=reused):
            text = f"Seat {seat} melds {meld.name} for {meld.points}: {_show(meld.cards)}"
            if reused:
                return Remark(f"{text}, adding {_show(fresh)} to the table", ("TP-5", "TP-7"))
            return Remark(text, ("TP-5",))
        case ev.CardDrawn(seat=seat, card=card, shown=shown):
            drawn = "a card" if card == HIDDEN else FRENCH.show(card)
            return Remark(f"Seat {seat} {'draws and shows' if shown else 'draws'} {drawn}", ("TP-4",))
        case ev.FaceUpTaken(seat=seat, card=card):
            return Remark(f"Seat {seat} takes the face-up {FRENCH.show(card)}", ("TP-4", "TP-10"))
        case _:
            raise TypeError(f"{event.type} is not an event of Pinochle")


def _scored(scored: ev.HandScored, clauses: Clauses, partners: bool) -> Remark:
    if scored.ending == "thrown-in":
        return Remark("Nobody bids, and the hand is thrown in", (clauses.all_pass,))
    if (side := scored.bidding_side) is None:
        totals = (f"{scored.total(side)} for {side_name(side, partners)}" for side in (0, 1))
        return Remark(f"Meld and points come to {', and '.join(totals)}", (clauses.total,))
    bid = f"Seat {scored.bidder}'s bid of {scored.bid} is {'made' if scored.made else 'lost'}"
    if scored.ending != "played":
        return Remark(f"{bid} without play", (clauses.score,))
    return Remark(f"{bid}, with a total of {scored.total(side)}", (clauses.total,))


def side_name(side: int, partners: bool) -> str:
    return f"seat {side + 1} and seat {side + 3}" if partners else f"seat {side + 1}"


def contract(scored: ev.HandScored) -> str:
    """`Seat 1 bid 370 in spades`."""
    trumps = f" in {SUIT_NAMES[scored.trump]}" if scored.trump else ""
    return f"Seat {scored.bidder} bid {scored.bid}{trumps}"


def meld_sum(points: int, melds: Iterable[Meld]) -> str:
    """`meld 190 (run 150, pinochle 40)`."""
    parts = ", ".join(f"{meld.name} {meld.points}" for meld in melds)
    return f"meld {points} ({parts})" if parts else f"meld {points}"


def meld_rules(clauses: Clauses, melds: Iterable[Meld]) -> tuple[str, ...]:
    special = {"dix": clauses.dix, "extra king": "PN-9", "extra queen": "PN-9", "swapped dix": "PP-9"}
    cited = (clauses.meld, clauses.meld_values, *(special[m.name] for m in melds if m.name in special))
    return tuple(dict.fromkeys(cited))


def points_sum(scored: ev.HandScored, side: int) -> str:
    """`tricks 173 + buried 12`. A score line gives only the two together."""
    if side == scored.bidding_side and scored.buried:
        return f"tricks {scored.points[side] - scored.buried} + buried {scored.buried}"
    return f"points {scored.points[side]}"


def _trumps(card: str) -> str:
    return f"{FRENCH.show(card)}, so {SUIT_NAMES[card[1]]} are trumps"


def _seen(cards: Cards) -> bool:
    return bool(cards) and HIDDEN not in cards


def _show(cards: Cards) -> str:
    return FRENCH.show(*arranged(cards)) if _seen(cards) else f"{len(cards)} cards"
