"""What an audit says of a hand, in words: how it came out, what is odd about it, and what was checked."""

from collections.abc import Iterator

from ...domain.engine.facts import ENDING
from ...domain.engine.scene import Account
from ...domain.language import tr, tr_count, tr_list
from ...domain.table.events import FaultRecorded
from ..shapes import DisputeRow
from .account import PLAY_OFF, HandAccount, TableAccount
from .wording import ruling_name


def checks_passed(account: TableAccount, hands: list[HandAccount]) -> tuple[str, ...]:
    """Return what was checked of these hands, and who could have known their cards all the same."""
    shuffled = any(not hand.started.paper for hand in hands)
    checks = [tr("shuffle matches its commitment")] if shuffled else []
    if moves := sum(len(hand.moves) for hand in hands):
        checks.append(tr_count("{count} move legal", "{count} moves legal", moves))
    checks.append(tr("hashes intact"))
    if shuffled and account.seated.seeded:
        checks.append(tr("the deals were predictable to anyone who knew the seed"))
    seated = dict.fromkeys(player.entrant for player in account.seated.players)
    entrants = (account.tournament.entrants[entrant] for entrant in seated)
    checks += [
        tr("{name} was let run unconfined, and could read every card", name=entrant.name)
        for entrant in entrants
        if entrant.unconfined
    ]
    return tuple(checks)


def checked_by_hash_alone(quiet_rounds: int) -> str:
    """Return what the audit of a table in a long league has not put to the judge."""
    return tr_count(
        "only the hashes of {count} other round's seating and results, and of any plan or final places "
        "(verify checks the rest)",
        "only the hashes of {count} other rounds' seatings and results, and of any plan or final places "
        "(verify checks the rest)",
        quiet_rounds,
    )


def outcome_of(hand: HandAccount) -> Account:
    """Return how a hand came out: in the game's words, unless the game never saw it played."""
    paper = hand.started.paper
    if hand.settled is None:
        return Account(tr("Unfinished"))
    if paper and paper.dispute:
        return Account(tr("Put in by the ruling on dispute {dispute}", dispute=paper.dispute))
    if paper and paper.summary == {}:
        return Account(tr("Paid as written on the score sheet"))
    return hand.state.account()


def ending_of(account: TableAccount, hand: HandAccount) -> tuple[str | None, str]:
    """Return a hand's fact `ending`, and the same in words, with who ended it so and who else folded."""
    if (facts := account.facts_of(hand)) is None:
        return None, ""
    ending, of_seats = facts[ENDING], {fact.name for fact in account.game.facts if fact.kind == "seats"}
    parts = []
    for word in dict.fromkeys([ending, "folded"]):
        if word in of_seats and facts[word]:
            names = dict.fromkeys(hand.names[seat - 1] for seat in facts[word])
            parts.append(tr("{ending} by {names}", ending=tr(word), names=tr_list(names)))
        elif word == ending:
            parts.append(tr(word))
    return ending, "; ".join(parts)


def flags_of(hand: HandAccount) -> tuple[str, ...]:
    return tuple(_flags(hand))


def _flags(hand: HandAccount) -> Iterator[str]:
    paper = hand.started.paper
    if paper and not paper.dispute:
        yield tr("dealt by hand") if paper.deal else tr("score line")
    if paper and paper.as_written:
        payouts = zip(hand.names, hand.state.payouts(), strict=False)
        due = ", ".join(f"{name} {made.amount:+}" for name, made in payouts)
        yield tr("paid as written, though the rules pay {payouts}", payouts=due)
    for fault in (entry.event for entry in hand.entries if isinstance(entry.event, FaultRecorded)):
        yield tr("fault by {name}: {cause}", name=hand.names[fault.seat - 1], cause=fault.cause)
    if hand.play_off:
        yield tr(PLAY_OFF)
    if hand.settled and hand.settled.void:
        yield ruling_name("void")
    if hand.time_call:
        yield tr("time called by {name}", name=hand.time_call.body.by)
    if hand.taken_back:
        yield tr("taken back by {name}", name=hand.taken_back.body.by)


def dispute_flag(row: DisputeRow) -> str:
    return tr("dispute {dispute}: {status}", dispute=row.dispute, status=ruling_name(row.status))
