"""Each seat's payout, with a line in words for each hand that `settlement.py` settles."""

from ...engine.events import Line, PayoutMade, payout
from ...language import stored_label
from .layout import Box, Holding, Layout
from .settlement import LOSES_TO, ODDS, TIES, Outcome, outcome, side_lines


def payouts(layout: Layout) -> list[PayoutMade]:
    return [payout(box.seat, *_lines(layout, box)) for box in layout.boxes]


def _lines(layout: Layout, box: Box) -> list[Line]:
    if layout.phase == "void":
        return [Line(stored_label("void round: the shoe ran out"), 0, ("CA-34",))]
    if not box.hands:
        return [Line(stored_label("out of the game"), 0, ("CA-4",))]
    lines = [_hand_line(layout, hand, outcome(layout, box, hand)) for hand in box.hands]
    return lines + side_lines(layout, box)


def _hand_line(layout: Layout, hand: Holding, settled: Outcome) -> Line:
    why = settled.why.format(
        hand=name_of(layout, hand), house=name_of(layout, layout.house), total=hand.total
    )
    stake, loss, rules = hand.stake, -settled.amount, [settled.rule]
    if settled.odds is None:
        fate = _loss_in_words(stake, loss)
    elif _is_rounded(stake, settled.odds):
        fate = stored_label("stake {stake} wins at {odds}, rounded down", stake=stake, odds=settled.odds)
        rules.append("CA-24")
    else:
        fate = stored_label("stake {stake} wins at {odds}", stake=stake, odds=settled.odds)
    if settled.why == TIES:
        rules.append("CA-1")
        if loss:
            why = stored_label("{why}, and the house wins ties", why=why)
    elif settled.why == LOSES_TO and loss != stake:
        why = stored_label("{why} under {custom}", why=why, custom=layout.options.no_hole_loss.upper())
    label = stored_label("{why}: {fate}", why=why, fate=fate)
    if hand.number:
        label = stored_label("hand {hand}, {label}", hand=hand.number, label=label)
    return Line(label, settled.amount, tuple(rules))


def _is_rounded(stake: int, odds: str) -> bool:
    paid, per = ODDS[odds]
    return stake * paid % per != 0


def _loss_in_words(stake: int, loss: int) -> str:
    if not loss:
        return stored_label("stake {stake} returned", stake=stake)
    if loss < stake:
        return stored_label(
            "stake {stake} loses {loss}, with {rest} returned", stake=stake, loss=loss, rest=stake - loss
        )
    return stored_label("stake {stake} lost", stake=stake)


def name_of(layout: Layout, hand: Holding) -> str:
    """`19`, `bust 24`, `blackjack` or `five-card trick`."""
    if hand.state == "trick":
        return stored_label("five-card trick")
    if hand.state == "bust":
        return stored_label("bust {total}", total=hand.total)
    return layout.traits.dialect.natural if layout.is_natural(hand) else str(hand.total)
