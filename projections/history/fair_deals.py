"""The audit of the deals: what everybody was dealt, beside what chance gives."""

from collections.abc import Sequence

from msgspec import UNSET, Struct, UnsetType

from ...domain.address import Address
from ...domain.language import tr
from ...domain.table.events import HandStarted
from ...domain.tournament.rounds import Fixture
from ...infra.plugins import find_game
from ...infra.store.log import Log
from ...tournaments.analysis.fairness import LEVEL, Comparison, compare, somebody_does
from ...tournaments.analysis.first_cards import FirstCardsReader, LeftOut
from ...tournaments.analysis.tallies import Holder, HolderKind, Tallies
from ...tournaments.duplicate_deals import is_duplicate, still_secret
from ...tournaments.proof.damage import is_under, reporting_damage
from ...tournaments.proof.spot_check import Checked, check_tables
from ...tournaments.proof.verdict import Signed
from . import deal_wording as words
from .wording import failure_in_words

MOST_SHOWN = 24
"""Of a larger field, a terminal and a page list half this many at each end."""


class DealRow(Struct, frozen=True, kw_only=True):
    """One holder's first cards of one kind."""

    name: str
    holder: HolderKind
    cards: str
    hands: int
    got: int
    expected: float
    as_few: float
    """How often chance gives this holder so few, or fewer."""
    as_many: float
    adjusted: float
    """The lowest level at which this row is unusual, once all the tests are allowed for."""
    unusual: bool
    main: bool
    """Whether the row is of the kind of card by which the luckiest and the unluckiest are chosen."""


class Luck(Struct, frozen=True):
    """One end of the field."""

    name: str
    cards: str
    hands: int
    got: int
    expected: float
    chance: float
    """How often one given player does as badly, or as well."""
    in_the_field: float
    """About how often somebody in this field does."""


class DealsAudit(Struct, frozen=True, kw_only=True):
    address: str
    player: str | None
    ok: bool
    """Whether the log passes its checks. An unusual deal does not fail them."""
    checks: tuple[str, ...]
    unusual: bool
    level: float
    tests: int
    hands: int
    left_out: dict[LeftOut, int]
    headline: str
    summary: tuple[str, ...]
    unluckiest: Luck | None
    luckiest: Luck | None
    rows: tuple[DealRow, ...]
    signed: Signed | UnsetType = UNSET
    """Whose key was trusted, if this was read from a proof."""

    @property
    def shown(self) -> list[DealRow]:
        """The rows that a person reads: all of one player's, or else the main rows and any unusual one."""
        if self.player:
            return list(self.rows)
        people = sorted((r for r in self.rows if r.main and r.holder == "person"), key=lambda r: r.as_few)
        if len(people) > MOST_SHOWN:
            people = people[: MOST_SHOWN // 2] + people[-MOST_SHOWN // 2 :]
        places = [row for row in self.rows if row.main and row.holder != "person"]
        listed = people + places
        return listed + [row for row in self.rows if row.unusual and row not in listed]


def audit_deals(log: Log, address: Address, player: str | None) -> DealsAudit:
    """Check the tables under an address, and compare their deals with chance."""
    with reporting_damage(log, address):
        checked = check_tables(log, address.cup, lambda fixture: is_under(address, fixture), hold=False)
        return _audit(checked, address, player)


def _audit(checked: Checked, address: Address, player: str | None) -> DealsAudit:
    tournament = checked.tournament
    if address.table is not None:
        tournament.fixture_at(address)
    elif address.round is not None:
        tournament.round_at(address)
    labels = tournament.labels()
    person = Holder("person", tournament.person_named(player)) if player else None
    tallies = Tallies(find_game(tournament.settings.game))
    if checked.failure is None:
        _count(tallies, checked)
    everything = compare(tallies)
    asked = [each for each in everything if person in (None, each.holder)]

    def name(holder: Holder) -> str:
        return labels[holder.id] if holder.kind == "person" else words.place_name(holder)

    def luck(field: Sequence[Comparison], many: bool) -> Luck | None:
        if (one := words.furthest(field, many)) is None:
            return None
        chances = one.tail(one.got, many), somebody_does(one, field, many)
        return Luck(name(one.holder), one.kind.name, one.tally.hands, one.got, one.expected, *chances)

    main = everything[0].kind if everything else None
    field = [each for each in everything if each.kind == main and each.holder.kind == "person"]
    failure = checked.failure
    return DealsAudit(
        address=str(address),
        player=name(person) if person else None,
        ok=failure is None,
        checks=failure_in_words(failure) or (tr("the hashes, the deals and the play"),),
        unusual=any(each.unusual for each in asked),
        level=LEVEL,
        tests=2 * len(everything),
        hands=tallies.hands,
        left_out=dict(tallies.left_out),
        headline=words.headline(asked, name(person) if person else None, failure is None),
        summary=() if failure else tuple(words.summary(tallies, everything, asked, person, name)),
        unluckiest=luck(field, many=False),
        luckiest=luck(field, many=True),
        rows=tuple(
            _row(each, name(each.holder), each.kind == main) for each in sorted(asked, key=_people_first)
        ),
    )


def _count(tallies: Tallies, checked: Checked) -> None:
    tournament, reader = checked.tournament, FirstCardsReader(tallies.game)
    secret: dict[tuple[int, int], bool] = {}
    for address, entries in checked.tables.items():
        fixture = tournament.fixtures[address]
        deals = fixture.round, fixture.seating.deals
        duplicate = is_duplicate(tournament, fixture.seating)
        if duplicate and deals not in secret:
            secret[deals] = still_secret(tournament, fixture)
        people = _people(fixture)
        if fixture.struck or (duplicate and secret[deals]):
            for entry in entries:
                if isinstance(entry.event, HandStarted):
                    tallies.add("unseated" if fixture.struck else "in-play", people)
        else:
            for hand in reader.hands(entries):
                tallies.add(hand, people)


def _people(fixture: Fixture) -> list[str | None]:
    """Return the person in each seat. Where a reserve came on, a table's hands do not say who held them."""
    changed = {team for team, _ in fixture.reserves}
    return [None if entrant in changed else person for entrant, person in fixture.by_seat]


def _people_first(each: Comparison) -> tuple[int, int]:
    kind = each.holder.kind
    return ("person", "house", "dealer", "seat").index(kind), int(each.holder.id) if kind == "seat" else 0


def _row(each: Comparison, name: str, main: bool) -> DealRow:
    return DealRow(
        name=name,
        holder=each.holder.kind,
        cards=each.kind.name,
        hands=each.tally.hands,
        got=each.got,
        expected=each.expected,
        as_few=each.spread.at_most(each.got),
        as_many=each.spread.at_least(each.got),
        adjusted=each.adjusted(each.got),
        unusual=each.unusual,
        main=main,
    )
