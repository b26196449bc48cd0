"""Analysing the stored hands of a table, which is first checked as it is for an audit."""

from collections.abc import Callable, Sequence

from ...domain.address import Address
from ...domain.engine.record import HandRecord, read_record
from ...domain.errors import BadInput, Refused
from ...infra.plugins import find_game
from ...infra.store.log import Log
from ...tournaments.analysis.answers import HINDSIGHT, ONLY_BOTS, Comparison, HandMarks, TableMarks
from ...tournaments.analysis.marking import mark_hand
from ...tournaments.analysis.records import SCORE_LINE, analyse_played
from ...tournaments.analysis.sampling import Sampling
from ...tournaments.duplicate_deals import still_secret
from ...tournaments.proof.damage import as_damage, is_under, reporting_damage
from ...tournaments.proof.spot_check import check_tables
from .account import HandAccount, TableAccount
from .findings import outcome_of
from .records import as_record
from .shoes import shown_earlier


class StoppedEarly(KeyboardInterrupt):
    """Ctrl-C at a table, with the marks of the hands that were done."""

    def __init__(self, found: TableMarks, hands_in_all: int) -> None:
        super().__init__()
        self.found, self.hands_in_all = found, hands_in_all


def analyse_stored(
    log: Log,
    address: Address,
    move: int | None,
    seconds: float,
    sampling: Sampling,
    report: Callable[[int], None],
) -> Comparison | HandMarks | TableMarks:
    """Mark a hand, or each hand of a table, or compare the choices at one `move`."""
    if move is not None and address.hand is None:
        raise BadInput("--move goes with a hand, such as cup/r1/t1/h1.")
    with reporting_damage(log, address):
        account = _checked_account(log, address)
        hands = account.hands if address.hand is None else [account.hand(address.hand)]
    if address.hand is not None:
        record = _record_of(account, hands[0])
        return analyse_played(record, move, seconds, sampling._replace(gone=shown_earlier(account, hands[0])))
    marked = []
    try:
        for hand in hands:
            marked.append(_marked_or_skipped(account, hand, seconds, sampling))
            report(len(marked))
    except KeyboardInterrupt:
        if not marked:
            raise
        raise StoppedEarly(_of_a_table(account, marked), len(hands)) from None
    return _of_a_table(account, marked)


def _of_a_table(account: TableAccount, hands: Sequence[HandMarks]) -> TableMarks:
    methods = {method for hand in hands for method in hand.methods}
    caution = ONLY_BOTS if methods == {"playouts"} else HINDSIGHT
    return TableMarks(address=account.address, hands=tuple(hands), caution=caution)


def _checked_account(log: Log, address: Address) -> TableAccount:
    checked = check_tables(log, address.cup, lambda f: address.table is not None and is_under(address, f))
    if checked.failure:
        raise as_damage(checked.failure)
    tournament = checked.tournament
    fixture = tournament.fixture_at(address)
    if still_secret(tournament, fixture):
        raise Refused(
            f"The hands of {tournament.name}/r{fixture.round} are duplicate deals still in play. "
            "Wait for the round's end",
            "TN-57",
        )
    return TableAccount(tournament, fixture, checked.tables[fixture.address])


def _marked_or_skipped(
    account: TableAccount, hand: HandAccount, seconds: float, sampling: Sampling
) -> HandMarks:
    try:
        record = _record_of(account, hand)
    except Refused as why:
        return HandMarks(
            game=account.game.id,
            pack=account.game.grammar.pack.name,
            address=hand.address,
            names=hand.names,
            headline=outcome_of(hand).headline,
            payouts=hand.first_paid,
            skipped=str(why),
        )
    return mark_hand(record, seconds, sampling._replace(gone=shown_earlier(account, hand)))


def _record_of(account: TableAccount, hand: HandAccount) -> HandRecord:
    written = as_record(account.game, hand)
    if written and "summary" not in written:
        return read_record(written, find_game)
    if written:
        why = SCORE_LINE
    elif hand.taken_back:
        why = "was taken back, so there is nothing to analyse"
    elif hand.settled is None and not account.fixture.last_event:
        why = "is still in play. It can be analysed once it has ended"
    elif any(row.penalty for row in hand.disputes):
        why = "was ended by a ruling, so it has no result to analyse. Its audit weighs the dispute's evidence"
    else:
        why = "was not played to its end, so it has no result to analyse"
    raise Refused(f"{hand.address} {why}.")
