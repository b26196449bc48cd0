"""The `basic` bot: it backs an ace, buys when the next card is safe, and draws towards five cards."""

from collections.abc import Iterator

from ...engine.cards import Cards
from ...engine.moves import Amounts, Legal
from .holding import low_total, total
from .options import BankOptions
from .view import PontoonView

BOLD_SHARE = 10
"""It puts no more than a tenth of its chips on one bet, unless the minimum is more."""


def basic(view: PontoonView, legal: Legal, options: BankOptions, five_cards_win: bool) -> str:
    amounts = {choice.verb: choice for choice in legal if isinstance(choice, Amounts)}
    cards = view.cards_of(view.seat)[(view.playing or 1) - 1]
    bold = view.seats[view.seat - 1].chips // BOLD_SHARE
    if view.step == "play":
        wishes = _in_play(cards, five_cards_win)
    else:
        # The bank's edge is worth a few small bets, and no more.
        cheap = "bid" in amounts and amounts["bid"].least <= min(bold, 2 * options.min_bet)
        wishes = _out_of_play(cards, cheap)
    verb = next(verb for verb in wishes if verb in amounts or verb in legal)
    if verb not in amounts:
        return verb
    span = amounts[verb]
    confident = verb in ("buy", "shoot") or (verb == "bet" and cards[0][0] == "A")
    wanted = min(bold, span.most or bold) if confident else 0
    return f"{verb} {max(span.least, wanted)}"


def _out_of_play(cards: Cards, bank_is_cheap: bool) -> Iterator[str]:
    """Verbs in order of preference. The last of them that each step offers is always legal."""
    if total(cards) == 11:
        yield "shoot"
    if total(cards) >= 10:
        yield "double"
    if bank_is_cheap:
        yield "bid"
    yield from ("pass", "keep", "bet", "kitty")


def _in_play(cards: Cards, five_cards_win: bool) -> Iterator[str]:
    low, points = low_total(cards), total(cards)
    yield "declare"
    if cards[0][0] in "A8":
        yield "split"
    if five_cards_win and len(cards) == 4:
        good, draw = low <= 14, low <= 17
    elif five_cards_win and len(cards) == 3 and low <= 7:
        good, draw = True, True
        yield "shoot"
    else:
        good, draw = points in (10, 11), points < (16 if points == low else 19)
    if good:
        yield "buy"
    yield from ("twist", "stick") if draw else ("stick", "twist")
