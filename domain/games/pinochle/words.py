"""Each event in a Pinochle player's words, with the clauses of the game that it happened in."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ...engine.cards import FRENCH, HIDDEN, Cards, suit_name
from ...engine.events import Event
from ...engine.scene import Remark, seat_name
from ...language import read_label, tr, tr_later, tr_list
from . import events as ev
from .melds import Meld
from .pack import arranged
from .rules import Clauses


class Why(NamedTuple):
    rule: str
    reason: str


CALLED_OFF: Mapping[ev.Ending | None, Why] = {
    "made-by-meld": Why("AP-9", tr_later("the meld alone makes the bid")),
    "no-marriage": Why("DD-4", tr_later("the bidder holds no marriage")),
    "off-the-board": Why("DD-6", tr_later("the bidder's side melds less than 20")),
    "out-of-reach": Why("DD-6", tr_later("the bidder's side would fall short even with all 50 points")),
}


def narrate(event: Event, clauses: Clauses, partners: bool) -> Remark:
    match event:
        case ev.CardPlayed(seat=seat, card=card):
            return Remark(tr("Seat {seat} plays {card}", seat=seat, card=FRENCH.show(card)))
        case ev.TrickWon(seat=seat, points=points, last=last):
            text = (
                tr("Seat {seat} wins the last trick, worth {points}", seat=seat, points=points)
                if last
                else tr("Seat {seat} wins the trick, worth {points}", seat=seat, points=points)
            )
            return Remark(text, ("PN-10", clauses.card_points))
        case ev.HandDealt(hands=hands, widow=widow):
            piles = [(seat_name(seat), cards) for seat, cards in enumerate(hands, start=1)]
            seen = [
                f"{name}: {_show(cards)}" for name, cards in (*piles, (tr("widow"), widow)) if _seen(cards)
            ]
            return Remark("\n".join((tr("The cards are dealt"), *seen)), ("PN-16",))
        case ev.BidMade(seat=seat, points=points):
            return Remark(tr("Seat {seat} bids {points}", seat=seat, points=points), (clauses.bid,))
        case ev.Passed(seat=seat):
            return Remark(tr("Seat {seat} passes", seat=seat), ("PN-5",))
        case ev.AuctionWon(seat=seat, points=points):
            return Remark(tr("Seat {seat} takes the bid at {points}", seat=seat, points=points), ("PN-5",))
        case ev.DealerStuck(seat=seat, points=points):
            return Remark(
                tr("Seat {seat}, the dealer, is stuck with the bid at {points}", seat=seat, points=points),
                ("PN-7",),
            )
        case ev.BuriedShown(seat=seat, cards=cards):
            return Remark(tr("Seat {seat} had buried {cards}", seat=seat, cards=_show(cards)), ("PN-15",))
        case ev.Reneged(seat=seat):
            return Remark(tr("Seat {seat} reneges, and the hand ends", seat=seat), ("PN-23",))
        case ev.HandScored():
            return _scored(event, clauses, partners)
        case _:
            return _before_play(event, clauses)


def _before_play(event: Event, clauses: Clauses) -> Remark:
    match event:
        case ev.Looked(seat=seat):
            return Remark(tr("Seat {seat} looks at the widow", seat=seat), (clauses.fold,))
        case ev.Folded(seat=seat):
            return Remark(tr("Seat {seat} folds without looking", seat=seat), (clauses.fold,))
        case ev.WidowTurned(seat=seat, cards=cards):
            return Remark(
                tr("The widow is {cards}, and seat {seat} takes it", cards=FRENCH.show(*cards), seat=seat),
                (clauses.widow,),
            )
        case ev.TrumpNamed(seat=seat, suit=suit):
            return Remark(tr("Seat {seat} names {suit}", seat=seat, suit=suit_name(suit)), (clauses.trump,))
        case ev.LastCardShown(seat=seat, card=card):
            return Remark(
                tr(
                    "Seat {seat} turns up {card}, so {suit} are trumps",
                    seat=seat,
                    card=FRENCH.show(card),
                    suit=suit_name(card[1]),
                ),
                ("PP-8",),
            )
        case ev.DixSwapped(seat=seat, dealer=dealer, card=card):
            return Remark(
                tr(
                    "Seat {seat} gives seat {dealer} the dix for the {card}",
                    seat=seat,
                    dealer=dealer,
                    card=FRENCH.show(card),
                ),
                ("PP-9",),
            )
        case ev.CardsGiven(seat=seat, partner=partner, cards=cards):
            return Remark(
                tr(
                    "Seat {seat} gives {cards} to seat {partner}",
                    seat=seat,
                    cards=_show(cards),
                    partner=partner,
                ),
                ("PP-2",),
            )
        case ev.MeldAnnounced(seat=seat, points=points):
            return Remark(
                tr("Seat {seat} announces a meld of {points}", seat=seat, points=points), (clauses.meld,)
            )
        case ev.CardsBuried(seat=seat, cards=cards):
            return Remark(tr("Seat {seat} buries {cards}", seat=seat, cards=_show(cards)), (clauses.bury,))
        case ev.MeldShown(seat=seat, points=points, melds=melds, cards=cards):
            shown = f"{meld_sum(points, melds)}: {_show(cards)}" if cards else meld_sum(points, melds)
            text = (
                tr("Seat {seat} shows {meld}", seat=seat, meld=shown)
                if melds
                else tr("Seat {seat} shows no meld", seat=seat)
            )
            return Remark(text, meld_rules(clauses, melds))
        case ev.BoardMissed(seat=seat, aces=aces):
            text = (
                tr(
                    "Seat {seat} announces aces around, but shows nothing: the side melds less than 20",
                    seat=seat,
                )
                if aces
                else tr("Seat {seat} shows nothing: the side melds less than 20", seat=seat)
            )
            return Remark(text, ("DD-6",))
        case ev.PlayCalledOff(ending=ending):
            why = CALLED_OFF[ending]
            return Remark(tr("There is no play: {reason}", reason=tr(why.reason)), (why.rule,))
        case ev.Conceded(seat=seat):
            return Remark(tr("Seat {seat} concedes", seat=seat), (clauses.concede,))
        case _:
            return _from_the_stock(event)


def _from_the_stock(event: Event) -> Remark:
    match event:
        case ev.TrumpTurned(card=card):
            return Remark(
                tr(
                    "The card turned up is {card}, so {suit} are trumps",
                    card=FRENCH.show(card),
                    suit=suit_name(card[1]),
                ),
                ("TP-1",),
            )
        case ev.DixScored(seat=seat, points=points, how="turned"):
            return Remark(
                tr("Seat {seat} scores {points} for turning up the dix", seat=seat, points=points), ("TP-1",)
            )
        case ev.DixScored(seat=seat, points=points, how="tabled"):
            return Remark(
                tr("Seat {seat} tables the dix, and scores {points}", seat=seat, points=points), ("TP-9",)
            )
        case ev.DixScored(seat=seat, points=points, face_up=card):
            text = tr(
                "Seat {seat} exchanges the dix for the {card}, and scores {points}",
                seat=seat,
                card=FRENCH.show(card),
                points=points,
            )
            return Remark(text, ("TP-9",))
        case ev.MeldTabled(seat=seat, meld=meld, fresh=fresh, reused=reused):
            text = tr(
                "Seat {seat} melds {meld} for {points}: {cards}",
                seat=seat,
                meld=read_label(meld.name),
                points=meld.points,
                cards=_show(meld.cards),
            )
            if reused:
                return Remark(
                    tr("{melded}, adding {cards} to the table", melded=text, cards=_show(fresh)),
                    ("TP-5", "TP-7"),
                )
            return Remark(text, ("TP-5",))
        case ev.CardDrawn(seat=seat, card=card, shown=shown):
            drawn = tr("a card") if card == HIDDEN else FRENCH.show(card)
            text = (
                tr("Seat {seat} draws and shows {card}", seat=seat, card=drawn)
                if shown
                else tr("Seat {seat} draws {card}", seat=seat, card=drawn)
            )
            return Remark(text, ("TP-4",))
        case ev.FaceUpTaken(seat=seat, card=card):
            return Remark(
                tr("Seat {seat} takes the face-up {card}", seat=seat, card=FRENCH.show(card)),
                ("TP-4", "TP-10"),
            )
        case _:
            raise TypeError(f"{event.type} is not an event of Pinochle")


def _scored(scored: ev.HandScored, clauses: Clauses, partners: bool) -> Remark:
    if scored.ending == "thrown-in":
        return Remark(tr("Nobody bids, and the hand is thrown in"), (clauses.all_pass,))
    if scored.ending == "renege":
        return Remark(tr("The penalty is paid, and no cards are counted"), ("PN-23",))
    if (side := scored.bidding_side) is None:
        first, second = (
            tr("{points} for {who}", points=scored.total(side), who=side_name(side, partners))
            for side in (0, 1)
        )
        return Remark(
            tr("Meld and points come to {first}, and {second}", first=first, second=second), (clauses.total,)
        )
    seat, bid = scored.bidder, scored.bid
    result = (
        tr("Seat {seat}'s bid of {bid} is made", seat=seat, bid=bid)
        if scored.made
        else tr("Seat {seat}'s bid of {bid} is lost", seat=seat, bid=bid)
    )
    if scored.ending != "played":
        return Remark(tr("{result} without play", result=result), (clauses.score,))
    return Remark(
        tr("{result}, with a total of {total}", result=result, total=scored.total(side)), (clauses.total,)
    )


def side_name(side: int, partners: bool) -> str:
    return tr_list(map(seat_name, (side + 1, side + 3))) if partners else seat_name(side + 1)


def contract(scored: ev.HandScored) -> str:
    """`Seat 1 bid 370 in spades`."""
    seat, bid = scored.bidder, scored.bid
    if scored.trump:
        return tr("Seat {seat} bid {bid} in {suit}", seat=seat, bid=bid, suit=suit_name(scored.trump))
    return tr("Seat {seat} bid {bid}", seat=seat, bid=bid)


def reneged(scored: ev.HandScored, offender: int) -> str:
    if scored.bidder is None:
        return tr("Seat {seat} reneged", seat=offender)
    return tr("{contract}, and seat {seat} reneged", contract=contract(scored), seat=offender)


def meld_sum(points: int, melds: Iterable[Meld]) -> str:
    """`meld 190 (run 150, pinochle 40)`."""
    total = tr("meld {points}", points=points)
    parts = ", ".join(f"{read_label(meld.name)} {meld.points}" for meld in melds)
    return f"{total} ({parts})" if parts else total


def meld_rules(clauses: Clauses, melds: Iterable[Meld]) -> tuple[str, ...]:
    special = {
        "dix": clauses.dix,
        "extra king": "PN-9",
        "extra queen": "PN-9",
        "swapped dix": "PP-9",
    }
    cited = (clauses.meld, clauses.meld_values, *(special[m.name] for m in melds if m.name in special))
    return tuple(dict.fromkeys(cited))


def points_sum(scored: ev.HandScored, side: int) -> str:
    """`tricks 173 + buried 12`. A score line gives only the two together."""
    if side == scored.bidding_side and scored.buried:
        return tr(
            "tricks {tricks} + buried {buried}",
            tricks=scored.points[side] - scored.buried,
            buried=scored.buried,
        )
    return tr("points {points}", points=scored.points[side])


def _seen(cards: Cards) -> bool:
    return bool(cards) and HIDDEN not in cards


def _show(cards: Cards) -> str:
    return FRENCH.show(*arranged(cards)) if _seen(cards) else tr("{count} cards", count=len(cards))
