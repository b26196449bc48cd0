"""The hands of a tournament that fit some conditions, with their facts and payouts as they stand."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import Any

from sqlalchemy import Connection

from ....domain.address import Address, stream_id
from ....domain.engine.facts import Fact, every_fact
from ....domain.errors import BadInput
from ....domain.table.facts import HandFacts
from ....domain.tournament.rounds import Dispute, Fixture
from ....domain.tournament.tournament import Tournament
from ....infra.plugins import find_game
from ....infra.store.log import Log
from ....tournaments.duplicate_deals import is_duplicate, still_secret
from ....tournaments.rules.worth import by_seat, worth_after_rulings
from ...history.walk import names_in_order
from ...sql.stored_facts import stored_facts
from .conditions import Condition, fact_named, read_condition
from .found import FoundHand, FoundHands
from .sitters import Sitter, sitter_named

MOST_CONDITIONS = 50


class _Table:
    """What the hands of one table share."""

    def __init__(self, tournament: Tournament, fixture: Fixture, sitters: Collection[Sitter]) -> None:
        self.fixture, self.address = fixture, tournament.address_of(fixture)
        self.names = tournament.seat_names(fixture)
        self.seats = {sitter: sitter.seats_at(fixture) for sitter in sitters}


class _Hand:
    """One hand as it stands, seen from the seats of `player` if there is one."""

    def __init__(
        self, table: _Table, number: int, kept: HandFacts, disputes: list[Dispute], player: Sitter | None
    ) -> None:
        self.table, self.number, self.kept, self.player = table, number, kept, player
        self.order = tuple(kept["order"])
        rulings = [dispute.ruling for dispute in disputes if dispute.ruling]
        self.facts: HandFacts = kept | {
            "disputes": len(disputes),
            "rulings": len(rulings),
            "ruling": [ruling.kind for ruling in rulings],
        }
        # A hand that a ruling put in was paid with that ruling's figures.
        if later := [
            dispute.ruling for dispute in disputes if dispute.ruling and dispute.opened.hand == number
        ]:
            worth = worth_after_rulings(table.fixture, kept["payout"], self.order, later, play_off=False)
            self.facts["payout"] = by_seat(table.fixture, worth, self.order)
        self.seats = self.seats_of(player) if player else range(1, len(kept["payout"]) + 1)
        self.facts["time_outs"] = sum(kept["time_outs"][seat - 1] for seat in self.seats)

    def seats_of(self, sitter: Sitter) -> Collection[int]:
        first_given = self.table.seats[sitter]
        if not self.order:
            return first_given
        return [seat for seat, player in enumerate(self.order, start=1) if player in first_given]

    def values(self, fact: Fact) -> Sequence[Any]:
        """Return the fact's values, of which there may be none or several. Other seats' are left out."""
        value = self.facts[fact.name]
        if value is None:
            return ()
        if fact.kind == "by seat":
            return [value[seat - 1] for seat in self.seats]
        if fact.kind == "seats":
            return [seat for seat in value if seat in self.seats]
        return value if isinstance(value, list) else [value]

    def meets(self, condition: Condition) -> bool:
        if not isinstance(condition.wanted, Sitter):
            return condition.holds(self.values(condition.fact))
        theirs = self.seats_of(condition.wanted)
        is_among = any(seat in theirs for seat in self.facts[condition.fact.name] or ())
        return is_among == (condition.sign == "=")

    def row(self, facts: Sequence[Fact]) -> FoundHand:
        names, shown = names_in_order(self.table.names, self.order), dict[str, Any]()
        for fact in facts:
            value = self.facts[fact.name]
            shown[fact.name] = (
                [names[seat - 1] for seat in value] if value and fact.kind == "seats" else value
            )
        payouts = tuple(shown.pop("payout"))
        return FoundHand(
            address=f"{self.table.address}/h{self.number}",
            names=names,
            payouts=payouts,
            first_paid=tuple(self.kept["payout"]),
            facts=shown,
            seats=tuple(self.seats) if self.player else (),
            payout=payouts[min(self.seats) - 1] if self.player else None,
        )


class Search:
    """Reads a question, and raises at once if it is wrong."""

    def __init__(self, tournament: Tournament, player: str | None, where: Sequence[str], sort: str | None):
        if len(where) > MOST_CONDITIONS:
            raise BadInput(f"Give at most {MOST_CONDITIONS} conditions.")
        self._tournament, self._game = tournament, find_game(tournament.settings.game)
        self._facts, who = every_fact(self._game.facts), partial(sitter_named, tournament)
        self._player = None if player is None else who(player)
        self._conditions = [read_condition(text, self._facts, self._game.grammar.pack, who) for text in where]
        self._sort = fact_named(sort, self._facts) if sort else None
        self._falling = (sort or "").strip().startswith("-")

    def run(self, db: Connection, log: Log, address: Address, limit: int | None) -> FoundHands:
        if limit is not None and limit < 1:
            raise BadInput("The limit is 1 or more.")
        tables, notes = self._tables(address)
        hands = [
            hand
            for hand in self._hands(db, log, tables)
            if hand.seats and address.hand in (None, hand.number) and all(map(hand.meets, self._conditions))
        ]
        if self._sort:
            hands = self._sorted(hands, self._sort)
        asked = [condition.fact.name for condition in self._conditions] + (
            [self._sort.name] if self._sort else []
        )
        rows = [hand.row(self._facts) for hand in hands[:limit]]
        return FoundHands(rows, len(hands), self._game, asked, notes)

    def _fixtures(self, address: Address) -> list[Fixture]:
        tournament = self._tournament
        if address.table is not None:
            return [tournament.fixture_at(address)]
        number = None if address.round is None else tournament.round_at(address).number
        under = (f for f in tournament.fixtures.values() if number in (None, f.round) and not f.struck)
        return sorted(under, key=lambda f: (f.round, f.seating.table, f.seating.sitting))

    def _tables(self, address: Address) -> tuple[dict[str, _Table], list[str]]:
        """Return the tables to search, by their streams, and a note on any that are passed over."""
        tournament, tables, notes = self._tournament, dict[str, _Table](), dict[str, None]()
        named = (self._player, *(condition.wanted for condition in self._conditions))
        sitters, secret = {each for each in named if isinstance(each, Sitter)}, dict[object, bool]()
        for fixture in self._fixtures(address):
            deals = fixture.round, fixture.seating.deals, is_duplicate(tournament, fixture.seating)
            if deals not in secret:
                secret[deals] = still_secret(tournament, fixture)
            if fixture.struck:
                notes[f"{tournament.address_of(fixture)} was unseated, so its hands count for nothing."] = (
                    None
                )
            elif secret[deals]:
                notes[
                    f"Duplicate deals of round {fixture.round} are still in play, and left out (TN-47)."
                ] = None
            elif not self._player or self._player.seats_at(fixture):
                tables[stream_id(tournament.name, fixture.address)] = _Table(tournament, fixture, sitters)
        return tables, list(notes)

    def _hands(self, db: Connection, log: Log, tables: dict[str, _Table]) -> Iterator[_Hand]:
        tournament = self._tournament
        disputed = defaultdict[tuple[str, int | None], list[Dispute]](list)
        for dispute in tournament.disputes.values():
            disputed[stream_id(tournament.name, dispute.opened.table), dispute.opened.hand].append(dispute)
        for stream, number, kept in stored_facts(db, log, self._game, list(tables)):
            disputes, cause = disputed.get((stream, number), []), tournament.disputes.get(kept["put_in_by"])
            if cause and cause not in disputes:
                disputes = [cause, *disputes]
            yield _Hand(tables[stream], number, kept, disputes, self._player)

    def _sorted(self, hands: list[_Hand], fact: Fact) -> list[_Hand]:
        """Sort by the fact's most extreme value in each hand. Hands that lack the fact come last."""

        def values(hand: _Hand) -> Sequence[Any]:
            if fact.kind != "seats":
                return hand.values(fact)
            names = names_in_order(hand.table.names, hand.order)
            return [names[seat - 1].casefold() for seat in hand.facts[fact.name] or ()]

        extreme = max if self._falling else min
        having = sorted(filter(values, hands), key=lambda hand: extreme(values(hand)), reverse=self._falling)
        return [*having, *(hand for hand in hands if not values(hand))]
