"""What a receipt says of a tournament, a table or a hand.

A receipt is checked by working out its words again. So they are English in every language, and must never
change while the receipt's first line stays the same.
"""

from collections.abc import Iterable, Sequence

from ...domain.address import Address
from ...domain.errors import BadInput, Refused
from ...domain.table.events import HandSettled, HandStarted
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament
from ...infra.store.codec import Entry
from ...infra.store.log import Log
from ...tournaments.duplicate_deals import still_secret
from ...tournaments.proof.receipts import Claim, one_line
from ...tournaments.rules.typed_results import side_name
from ...tournaments.streams import TournamentStream, read_tournament
from .account import read_account

MOST_PLACES, MOST_BYTES = 5, 650
"""How much of the standings a receipt holds. Its QR code must stay coarse enough for paper."""


def claim_at(log: Log, stream: TournamentStream, where: Address) -> Claim:
    """Return what can be signed for an address now. Raises `Refused` if there is nothing yet."""
    tournament = stream.tournament
    if where.round is None:
        return Claim(
            tournament.id, tournament.name, stream.version, stream.chain.hash, tournament_words(tournament)
        )
    if where.table is None:
        raise BadInput(f"A receipt is for a tournament, a table or a hand: try {where.cup}, or {where}/t1.")
    fixture = tournament.fixture_at(where)
    if where.hand is None:
        return table_claim(log, stream, fixture)
    return _hand_claim(log, tournament, fixture, where.hand)


def has_a_receipt(tournament: Tournament, fixture: Fixture) -> bool:
    return fixture.last_event is not None and not (fixture.was_dealt and still_secret(tournament, fixture))


def table_claim(log: Log, stream: TournamentStream, fixture: Fixture) -> Claim:
    """Return a table's result as it stands, with the tournament's last event that bears on its words."""
    tournament = stream.tournament
    address = tournament.address_of(fixture)
    if fixture.last_event is None:
        raise Refused(f"There is nothing to sign yet: {address} has no result")
    if not has_a_receipt(tournament, fixture):
        raise _still_secret(address)
    n = max(fixture.decided_in, *(tournament.renamed_in.get(entrant, 0) for entrant in fixture.entrants))
    return Claim(
        tournament.id, address, n, log.entry(tournament.name, n).hash, table_words(tournament, fixture)
    )


def _hand_claim(log: Log, tournament: Tournament, fixture: Fixture, number: int) -> Claim:
    hand = read_account(log, tournament, fixture).hand(number)
    if hand.settled is None:
        raise Refused(f"There is nothing to sign yet: {hand.address} is not over")
    if hand.taken_back:
        raise Refused(f"There is nothing to sign: {hand.address} was taken back")
    if still_secret(tournament, fixture):
        raise _still_secret(hand.address)
    seats = names_when_seated(log.entries(tournament.name), fixture.address)
    last = hand.entries[-1]
    words = hand_words(seats, hand.started, hand.settled)
    return Claim(tournament.id, hand.address, last.originator_version, last.hash, words)


def _still_secret(address: str) -> Refused:
    return Refused(f"There is nothing to sign yet: the deals of {address} are still to be played", "TN-47")


def names_when_seated(entries: Iterable[Entry], table: str) -> list[str]:
    """Return the name in each seat. A table's own stream has no names, and later ones may differ."""
    stream = None
    for entry in entries:
        stream = read_tournament(stream, [entry])
        if stream and (fixture := stream.tournament.fixtures.get(table)):
            return stream.tournament.seat_names(fixture)
    return []


def tournament_words(tournament: Tournament) -> str:
    if tournament.abandoned:
        return "Abandoned."
    if not tournament.finished:
        tables = list(tournament.matches())
        done = sum(fixture.reported is not None for fixture in tables)
        entrants = len(tournament.entrants)
        return f"Not finished. Entrants: {entrants}. Tables with a result: {done} of {len(tables)}."
    ranked = sorted((place.rank, entrant) for entrant, place in tournament.published.items() if place.rank)
    best = [one_line(f"{_ordinal(rank)} {tournament.entrants[e].name}") for rank, e in ranked if rank <= 3]
    named = best[:MOST_PLACES]
    while len("".join(named).encode()) > MOST_BYTES:
        named.pop()
    more = [f"{len(best) - len(named)} more in the first three places"] if named != best else []
    return f"Finished: {'; '.join(named + more) or 'nobody was placed'}."


def table_words(tournament: Tournament, fixture: Fixture) -> str:
    names = [side_name(tournament, fixture, side) for side in range(len(fixture.sides))]
    if fixture.struck or (result := fixture.result) is None:
        return one_line(f"{'Unseated' if fixture.struck else 'No result'}: {'; '.join(names)}.")
    sides = []
    for side, place in sorted(enumerate(result.places), key=lambda each: each[1] or len(names) + 1):
        facts = [f"{_ordinal(place)} {names[side]}" if place else names[side]]
        if place and result.scores is not None:
            facts.append(f"score {result.scores[side]}")
        if place and max(result.games_won, default=0) > 1:
            facts.append(f"games won {result.games_won[side]}")
        if fixture.forfeited(side):
            facts.append("forfeited")
        elif not place:
            facts.append("won by forfeit")
        sides.append(", ".join(facts))
    amended = " Corrected." if fixture.corrections else ""
    return one_line(f"{'; '.join(sides)}.{amended}")


def hand_words(seats: Sequence[str], started: HandStarted, settled: HandSettled) -> str:
    order = started.order or range(1, len(seats) + 1)
    paid = "; ".join(
        f"{seats[seat - 1]} {amount}" for seat, amount in zip(order, settled.payouts, strict=False)
    )
    return one_line(f"Hand {started.hand}, {'void' if settled.void else 'as first paid'}: {paid}.")


def _ordinal(place: int) -> str:
    return (
        f"{place}{'th' if place % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(place % 10, 'th')}"
    )
