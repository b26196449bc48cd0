"""Judging a hand record, with the same rules that play a live hand."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ..errors import BadInput, IllegalMove, InvalidRecord
from ..language import stored_label, tr
from .events import Line, PayoutMade, Seat, payout
from .game import AnyHand
from .hand import Hand, Penalty
from .moves import Legal
from .record import HandRecord
from .scene import Account

AS_WRITTEN = stored_label("as written on the score sheet")


class Verdict(Struct, frozen=True, omit_defaults=True):
    legal: bool
    finished: bool | None = None
    payouts: tuple[int, ...] | None = None
    agrees: bool | None = None
    """Whether the record's own `payouts`, if it has any, are the right ones."""
    to_move: Seat | None = None
    move: int | None = None
    """The first illegal move, counted from 1."""
    rule: str | None = None
    reason: str | None = None
    allowed: Legal | None = None
    """What the offender, or else the seat on the clock, could have done."""
    penalty: Penalty | None = None
    account: Account | None = None
    sums: tuple[PayoutMade, ...] | None = None
    written: tuple[int, ...] | None = None
    names: tuple[str, ...] = ()
    address: str | None = None

    @property
    def passed(self) -> bool:
        return self.legal and self.agrees is not False


def judge(record: HandRecord) -> Verdict:
    """Return the verdict on a record. Raises `InvalidRecord` if play needs a card that it does not list."""
    hand = record.game.hand(record.setup, record.deal)
    if record.summary is not None:
        return _judge_line(record, hand)
    hand.proceed([])
    for number, (seat, move) in enumerate(record.moves, start=1):
        try:
            hand.play(seat, move)
        except IllegalMove as refusal:
            penalty = hand.penalty(seat, move, refusal.rule)
            return _illegal(record, refusal, move=number, allowed=hand.legal(seat) or None, penalty=penalty)
    if hand.to_move is None:
        return _finished(record, hand.payouts(), hand.account())
    return Verdict(
        legal=True,
        finished=False,
        agrees=None if record.payouts is None else False,
        to_move=hand.to_move,
        allowed=hand.legal(hand.to_move),
        written=record.payouts,
        names=record.names,
        address=record.address,
    )


def as_written(amounts: Sequence[int]) -> list[PayoutMade]:
    return [payout(seat, Line(AS_WRITTEN, amount, ())) for seat, amount in enumerate(amounts, start=1)]


def _judge_line(record: HandRecord, hand: AnyHand) -> Verdict:
    try:
        events = hand.decide_line(record.summary or {}, record.payouts)
        if type(hand).decide_line is Hand.decide_line:
            _check_written(record)
    except IllegalMove as refusal:
        return _illegal(record, refusal)
    except BadInput as error:
        raise InvalidRecord(str(error)) from None
    if not events:
        return _finished(
            record, as_written(record.payouts or ()), Account(tr("Paid as written on the score sheet"))
        )
    for event in events:
        hand.evolve(event)
    return replace(_finished(record, hand.payouts(), hand.account()), penalty=hand.penalty_paid())


def _check_written(record: HandRecord) -> None:
    """Check a score line for a game that has no check of its own, from what the game says of its scores."""
    game, written = record.game, record.payouts or ()
    if game.scoring(record.setup.options).zero_sum and sum(written) != 0:
        raise IllegalMove("TN-8", tr("the payouts must add up to 0, not {sum}", sum=sum(written)))
    if any(len({written[seat - 1] for seat in side}) > 1 for side in game.sides(record.setup.seats)):
        raise IllegalMove("TN-8", tr("partners must show the same figure"))


def _illegal(
    record: HandRecord,
    refusal: IllegalMove,
    move: int | None = None,
    allowed: Legal | None = None,
    penalty: Penalty | None = None,
) -> Verdict:
    return Verdict(
        legal=False,
        agrees=None if record.payouts is None else False,
        move=move,
        rule=refusal.rule,
        reason=refusal.reason,
        allowed=allowed,
        penalty=penalty,
        names=record.names,
        address=record.address,
    )


def _finished(record: HandRecord, sums: Sequence[PayoutMade], account: Account) -> Verdict:
    amounts = tuple(made.amount for made in sums)
    return Verdict(
        legal=True,
        finished=True,
        payouts=amounts,
        agrees=None if record.payouts is None else record.payouts == amounts,
        account=account,
        sums=tuple(sums),
        written=record.payouts,
        names=record.names,
        address=record.address,
    )
