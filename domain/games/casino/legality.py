"""What the seat on the clock may do (CA-9 to CA-21), and when a hand needs no move (CA-15).

Each verb states its clause once. The list of legal moves, the refusals and the time-outs all read it here.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import asdict

from ...engine.events import Seat
from ...engine.moves import Amounts, Move
from ...engine.verbs import spoken_move, spoken_verbs
from ...errors import IllegalMove
from ...language import tr, tr_later
from .counting import ACE, ACES, PIPS, TEN, spoken
from .events import Finish
from .layout import Box, Holding, Layout, Phase
from .options import CasinoOptions

Objection: TypeAlias = Callable[[Layout, Box, Holding], str | None]
"""Why a verb's clause refuses it for this hand, chips aside; None if it does not.

Listing the legal moves meets many objections, so only a refusal translates one, and fills in any `{option}`.
"""

Span: TypeAlias = tuple[int, int, int]
"""The least that a verb may put up, the most, and the step. If the most is less, there is no such amount."""

DOUBLING_TOTALS = {"9-11": range(9, 12), "10-11": range(10, 12)}
_LOCKED = tr_later("a split ace gets only one card")


def _against_hit(layout: Layout, box: Box, hand: Holding) -> str | None:
    if hand.doubles and not layout.traits.hit_after_double:
        return tr_later("a doubled hand gets only the card that it doubled for")
    return _LOCKED if hand.locked else None


def _against_stand(layout: Layout, box: Box, hand: Holding) -> str | None:
    if hand.total < layout.options.stand_min and not _against_hit(layout, box, hand):
        return tr_later("a hand must draw to {stand_min} or more")
    return None


def _against_double(layout: Layout, box: Box, hand: Holding) -> str | None:
    options = layout.options
    if (
        options.double_on != "any"
        and doubling_count(layout, hand)[0] not in DOUBLING_TOTALS[options.double_on]
    ):
        return tr_later("it takes a total of {double_on}")
    if len(hand.cards) > 2 and options.double_cards == "two":
        return tr_later("it is allowed only on two cards")
    if hand.doubles and 0 < options.max_doubles <= len(hand.doubles):
        return tr_later("the limit for one hand is {max_doubles}, and this hand has reached it")
    if hand.number and not options.double_after_split:
        return tr_later("it is not allowed after a split")
    return _LOCKED if hand.locked else None


def doubling_count(layout: Layout, hand: Holding) -> tuple[int, bool]:
    """The total that a hand doubles on, and whether it stays soft (CA-18)."""
    if hand.soft and layout.options.double_aces_low:
        return hand.total - 10, False
    return hand.total, hand.soft


def _against_rescue(layout: Layout, box: Box, hand: Holding) -> str | None:
    return None if hand.doubles else tr_later("the hand has not doubled")


def _against_split(layout: Layout, box: Box, hand: Holding) -> str | None:
    options, cards = layout.options, hand.cards
    if len(cards) != 2 or PIPS[cards[0]] != PIPS[cards[1]]:
        return tr_later("the hand is not a pair")
    if options.split_by == "rank" and cards[0][0] != cards[1][0]:
        return tr_later("at this table a pair is two cards of one rank")
    if len(box.hands) >= options.max_hands:
        return tr_later("a seat may have {max_hands} hands at most")
    if hand.number and cards[0] in ACES and not options.resplit_aces:
        return tr_later("aces may be split only once")
    return None


def _against_surrender(layout: Layout, box: Box, hand: Holding) -> str | None:
    kind = layout.options.surrender
    if hand.number or len(hand.cards) > 2:
        return tr_later("it is allowed only on the two cards dealt")
    up = PIPS[layout.house.cards[0]]
    if kind == "late-high" and up not in (ACE, TEN):
        return tr_later("it is allowed only against an ace or a ten")
    if kind == "early" and up == ACE:
        return tr_later("early surrender is not allowed against an ace")
    return None


def _bets(options: CasinoOptions, box: Box) -> Span:
    return options.min_bet, options.max_bet - options.max_bet % options.bet_unit, options.bet_unit


def _premiums(options: CasinoOptions, box: Box) -> Span:
    return 1, box.bet // 2, 1


def _doubles(options: CasinoOptions, box: Box) -> Span:
    stake = box.hand.stake
    return 1 if options.double_for_less else stake, stake, 1


def _second_stake(options: CasinoOptions, box: Box) -> Span:
    return box.bet, box.bet, 1


class Verb(Struct, frozen=True):
    rule: str
    objection: Objection | None = None
    amounts: Callable[[CasinoOptions, Box], Span] | None = None
    """What the clause lets the verb put up, chips aside."""
    alone: bool = True
    """It may be said without an amount, and then puts up the most."""
    with_amount: bool = False


VERBS: Mapping[Phase, Mapping[str, Verb]] = {
    "betting": {"bet": Verb("CA-11", amounts=_bets, alone=False, with_amount=True)},
    "insurance": {"insure": Verb("CA-13", amounts=_premiums, with_amount=True), "decline": Verb("CA-13")},
    "play": {
        "hit": Verb("CA-16", _against_hit),
        "stand": Verb("CA-17", _against_stand),
        "double": Verb("CA-18", _against_double, _doubles, with_amount=True),
        "rescue": Verb("CA-19", _against_rescue),
        "split": Verb("CA-20", _against_split, _second_stake),
        "surrender": Verb("CA-21", _against_surrender),
    },
}


@lru_cache(maxsize=64)
def _table_verbs(options: CasinoOptions) -> Mapping[Phase, Mapping[str, Verb]]:
    """`VERBS`, less those that these options never allow."""
    barred = {
        "double": options.double_on == "none",
        "rescue": not options.rescue,
        "split": options.max_hands == 1,
        "surrender": options.surrender == "none",
    }
    return {
        phase: {name: verb for name, verb in verbs.items() if not barred.get(name)}
        for phase, verbs in VERBS.items()
    }


def legal_moves(layout: Layout, seat: Seat) -> list[str | Amounts]:
    moves: list[str | Amounts] = []
    if not layout.waiting or (box := layout.waiting[0]).seat != seat:
        return moves
    hand = box.hand
    for name, verb in _table_verbs(layout.options)[layout.phase].items():
        objection = verb.objection
        if objection and objection(layout, box, hand):
            continue
        if verb.amounts is None:
            moves.append(name)
            continue
        least, most, step = verb.amounts(layout.options, box)
        if most > box.spare:
            most = box.spare - box.spare % step
        elif verb.alone and least <= most:
            moves.append(name)
        if verb.with_amount and least <= most:
            moves.append(Amounts(name, least, most, step))
    return moves


def check(layout: Layout, seat: Seat, move: Move) -> int:
    """Refuse a move in the order that CA-9 gives, or else return the chips that it puts up."""
    if not layout.waiting:
        raise _refusal(layout, seat, move, "CA-9", tr("the round is over"))
    box = layout.waiting[0]
    if seat != box.seat:
        raise _refusal(layout, seat, move, "CA-9", tr("it is seat {seat}'s turn", seat=box.seat))
    verb = _table_verbs(layout.options)[layout.phase].get(move.verb)
    if verb is None:
        raise _out_of_place(layout, seat, move)
    if verb.objection and (reason := verb.objection(layout, box, box.hand)):
        raise _refusal(layout, seat, move, verb.rule, tr(reason, **asdict(layout.options)))
    if verb.amounts is None:
        return 0
    least, most, step = verb.amounts(layout.options, box)
    amount = int(move.words[0]) if move.words else most
    if not least <= amount <= most or amount % step:
        raise _refusal(layout, seat, move, verb.rule, _described(least, most, step))
    if amount > box.spare:
        short = tr(
            "that takes {amount}, and it has {spare} left of the {stack} that it began with",
            amount=amount,
            spare=box.spare,
            stack=box.stack,
        )
        raise _refusal(layout, seat, move, "CA-12", short)
    return amount


def _out_of_place(layout: Layout, seat: Seat, move: Move) -> IllegalMove:
    due = VERBS[layout.phase]
    if barred := due.get(move.verb):
        return _refusal(layout, seat, move, barred.rule, tr("this table does not allow it"))
    if layout.phase == "play":
        return _refusal(layout, seat, move, "CA-9", tr("it must play its hand now"))
    return _refusal(layout, seat, move, "CA-9", tr("it must {verbs} now", verbs=spoken_verbs(due)))


def _described(least: int, most: int, step: int) -> str:
    if most < least:
        return tr("its bet is too small")
    if least == most:
        return tr("the amount must be {amount}", amount=least)
    if step > 1:
        return tr(
            "the amount must be from {least} to {most} in steps of {step}",
            least=least,
            most=most,
            step=step,
        )
    return tr("the amount must be from {least} to {most}", least=least, most=most)


def _refusal(layout: Layout, seat: Seat, move: Move, rule: str, reason: str) -> IllegalMove:
    said = spoken_move(getattr(layout.traits.dialect, move.verb, move.verb), move.words)
    if layout.phase == "play" and rule != "CA-9":
        box = layout.waiting[0]
        hand = box.hand
        said = tr("{move} on {total}", move=said, total=spoken(hand.total, hand.soft))
    return IllegalMove(rule, tr("seat {seat} cannot {move}: {reason}", seat=seat, move=said, reason=reason))


def time_out(layout: Layout) -> str:
    """CA-33."""
    if layout.phase == "betting":
        return f"bet {layout.options.min_bet}"
    moves = legal_moves(layout, layout.waiting[0].seat)
    return next(verb for verb in ("decline", "stand", "hit") if verb in moves)


def finish_of(layout: Layout, box: Box, hand: Holding) -> Finish | None:
    """How CA-15 ends a hand of two cards or more, or None if it is open."""
    if hand.total > 21:
        return "bust"
    traits = layout.traits
    if hand.total == 21:
        if layout.is_natural(hand):
            return "natural"
        if traits.twenty_one_wins:
            return "paid"
    if traits.five_card_trick and len(hand.cards) == 5:
        return "trick"
    if hand.total == 21 and not (hand.soft and traits.five_card_trick):
        return "standing"
    if hand.locked and _against_split(layout, box, hand):
        return "standing"
    if hand.doubles and 0 < layout.options.max_doubles <= len(hand.doubles):
        return None if layout.options.rescue or traits.hit_after_double else "standing"
    return None
