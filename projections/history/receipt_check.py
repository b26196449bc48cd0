"""Holding a receipt against a log: its signature, its event, and the truth of its words."""

from collections.abc import Iterable
from typing import NamedTuple

from ...domain.address import stream_id
from ...domain.errors import quote
from ...domain.table.events import HandSettled, HandStarted, TableFinished, TableStruck
from ...domain.tournament.events import TournamentCreated
from ...infra.signed_notes import Note, PublicKey
from ...infra.store.codec import Damaged, Entry, Row, decode, split_state
from ...tournaments.proof.receipts import Claim, Finding, KeySource, ReceiptCheck
from ...tournaments.streams import read_tournament
from .receipts import hand_words, names_when_seated, table_words, tournament_words


class Trust(NamedTuple):
    """The key that a receipt must be signed by, and who says that it is the club's."""

    key: PublicKey
    source: KeySource

    def found(self, finding: Finding, cause: str | None, claim: Claim | None = None) -> ReceiptCheck:
        return ReceiptCheck(finding, cause, str(self.key), self.source, claim)


def check_signature(note: Note, trust: Trust) -> Claim | ReceiptCheck:
    """Return what the trusted key signed, or else the finding. Nothing that an unsigned text says is used."""
    if trust.key.signed(note):
        return Claim.read(note.text)
    if trust.key.is_named_in(note):
        cause = (
            "the signature does not hold: the receipt was altered or forged, and says nothing about the log"
        )
        return trust.found("altered", cause)
    advice = (
        "It is another club's, an earlier key's, or forged"
        if trust.source == "given"
        else "If the club that gave it out has published that key, check it again with --key VERIFIER"
    )
    return trust.found("another-key", f"the trusted key did not sign this receipt. {bearing(note)}. {advice}")


def bearing(note: Note) -> str:
    """Say which key a note claims, so that its holder knows which verifier to look for."""
    return f"The receipt names the key {quote(note.signatures[0][0])}"


def check_claim(claim: Claim, trust: Trust, cup: str, rows: Iterable[Row], in_a_bundle: bool) -> ReceiptCheck:
    """Look for a signed event among a tournament's rows. The caller verifies the rows themselves."""
    stream = stream_id(cup, claim.stream)
    own, table = list[Row](), list[Row]()
    for row in rows:
        if row.originator_id in (cup, stream):
            (own if row.originator_id == cup else table).append(row)
    signed = f"event {claim.n} of {stream}"
    try:
        created = decode(own[0]).event if own else None
        if not isinstance(created, TournamentCreated):
            raise Damaged(cup, 1, "it is missing")
        if created.id != claim.tournament:
            return trust.found("another-tournament", _of_another(claim, cup), claim)
        if lack := _lack(claim, signed, table if claim.stream else own, in_a_bundle):
            finding, cause = lack
            doubt = (
                ", if the key that the file names is the club's"
                if trust.source in ("bundle", "proof")
                else ""
            )
            return trust.found(finding, cause.format(proof=f"proof of a rewrite{doubt}"), claim)
        words = _words(claim, map(decode, own), map(decode, table))
    except Damaged as damage:
        cause = f"the receipt cannot be checked, as event {damage.n} of {damage.stream} is damaged"
        return trust.found("log-damaged", cause, claim)
    if words != claim.result:
        truth = f'it gives "{words}"' if words else f"it gives no result for {claim.address}"
        return trust.found("untrue", f"the signed words are not true of {signed}: {truth}", claim)
    return trust.found("holds", None, claim)


def _of_another(claim: Claim, cup: str) -> str:
    if claim.where.cup != cup:
        return f"the receipt is for another tournament, {claim.where.cup}, and says nothing about {cup}"
    return (
        f"the receipt is for another tournament of this name, with the id {claim.tournament}. Unless the "
        "club ran two, this log is a rewrite from its first event"
    )


def _lack(claim: Claim, signed: str, rows: list[Row], in_a_bundle: bool) -> tuple[Finding, str] | None:
    """Return how a stream lacks the signed event, if it does. The words have a place for `proof`."""
    if row := next((row for row in rows if row.originator_version == claim.n), None):
        if split_state(row)[0] == claim.hash:
            return None
        return "rewritten", f"{{proof}}: {signed} was signed, and this log has another event in its place"
    last = rows[-1].originator_version if rows else 0
    if last > claim.n or (rows and rows[-1].topic in (TableFinished.type, TableStruck.type)):
        return "rewritten", f"{{proof}}: {signed} was signed, and this log has gone on without it"
    ends = f"{signed} was signed, and this {'bundle' if in_a_bundle else 'store'} stops at event {last}"
    if in_a_bundle:
        return "log-ends-sooner", (
            f"{ends}. It may only be older than the receipt. If one exported now lacks the event too, "
            "that is {proof}"
        )
    return "log-ends-sooner", f"{ends}. Unless it is an older backup or copy, that is {{proof}}"


def _words(claim: Claim, own: Iterable[Entry], table: Iterable[Entry]) -> str | None:
    """Return the words that a receipt for this address and event has, if there can be one."""
    if claim.where.hand:
        started = None
        for entry in table:
            event = entry.event
            started = event if isinstance(event, HandStarted) else started
            if entry.originator_version == claim.n and isinstance(event, HandSettled) and started:
                seats = names_when_seated(own, claim.table)
                fits = event.hand == claim.where.hand and max(started.order or (1,)) <= len(seats)
                return hand_words(seats, started, event) if fits else None
        return None
    stream = read_tournament(None, (entry for entry in own if entry.originator_version <= claim.n))
    if stream and claim.where.round is None:
        return tournament_words(stream.tournament)
    fixture = stream.tournament.fixtures.get(claim.table) if stream else None
    return table_words(stream.tournament, fixture) if stream and fixture else None
