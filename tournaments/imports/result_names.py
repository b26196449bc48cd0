"""Finding who is meant by the names in a spreadsheet of results, and at which table they sit."""

from collections import defaultdict
from collections.abc import Iterable

from ...domain.errors import BadInput, Refused, UnknownName, listed, quote
from ...domain.names import fits_by_initials, words_of
from ...domain.table.results import EntrantId
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament
from ..commands.slips import entrant_at
from .teams import split_members


class Directory:
    """A tournament's entrants by the words of their names, so that no line of a long file needs a search."""

    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament
        self._whole = defaultdict[frozenset[str], set[EntrantId]](set)
        self._by_word = defaultdict[str, set[EntrantId]](set)
        self._names = defaultdict[EntrantId, list[set[str]]](list)
        for entrant in tournament.entrants.values():
            for name in {entrant.name}.union(*map(tournament.spellings, entrant.members)):
                self._whole[frozenset(words_of(name))].add(entrant.id)
                self._names[entrant.id].append(words_of(name))
                for word in words_of(name):
                    self._by_word[word].add(entrant.id)
        self._tables = defaultdict[EntrantId, list[Fixture]](list)
        for fixture in tournament.matches():
            for entrant_id in (*fixture.entrants, *fixture.seating.absent):
                self._tables[entrant_id].append(fixture)

    def _could_be(self, name: str) -> set[EntrantId]:
        if (words := frozenset(words_of(name))) in self._whole:
            return self._whole[words]
        return self._with_every_word(words) or {
            entrant
            for entrant in self._with_every_word(word for word in words if word[1:])
            if any(fits_by_initials(set(words), known) for known in self._names[entrant])
        }

    def _with_every_word(self, words: Iterable[str]) -> set[EntrantId]:
        holders = sorted((self._by_word.get(word, set()) for word in words), key=len)
        return set.intersection(*holders) if holders else set()

    def _names_in(self, text: str) -> list[str]:
        """Return the one name that the text is, or the names of a side that it lists."""
        return [text] if self._could_be(text) else split_members(text) or [text]

    def has_one_named(self, text: str) -> bool:
        return frozenset(words_of(text)) in self._whole

    def knows(self, text: str) -> bool:
        return all(map(self._could_be, self._names_in(text)))

    def table_of(self, texts: list[str], round_number: int | None) -> Fixture:
        """Return the one table of that round, or else the one still out, at which they all could be."""
        names = [name for text in texts for name in self._names_in(text)]
        each_ones = [{f for entrant in self._meant(name) for f in self._tables[entrant]} for name in names]
        tables = [f for f in set.intersection(*each_ones) if round_number in (None, f.round) and not f.struck]
        if round_number is None:
            # The file may be loaded again as it fills up, so a finished table of this round will do.
            still_out = [fixture for fixture in tables if fixture.address in self._tournament.open]
            tables = still_out or [f for f in tables if f.round == max(self._tournament.rounds)]
        who = listed(map(quote, names))
        if not tables:
            when = f"of round {round_number}" if round_number else "that is still out"
            raise Refused(f"No table {when} seats {who}", "TN-8")
        if tables[1:]:
            where = listed(sorted(map(self._tournament.address_of, tables))[:6], "or")
            raise BadInput(f"say which table this is: {who} could be at {where}.")
        return tables[0]

    def _meant(self, name: str) -> set[EntrantId]:
        return self._could_be(name) or {self._tournament.entrant_named(name).id}

    def side_at(self, fixture: Fixture, texts: list[str]) -> list[EntrantId]:
        """Return the entrants whom the texts name. They must be partners."""
        names = [name for text in texts for name in self._names_in(text)]
        entrants = list(dict.fromkeys(self._entrant_at(fixture, name) for name in names))
        if len({fixture.side_of(e) for e in entrants if e not in fixture.seating.absent}) > 1:
            who = listed(self._tournament.names(entrants))
            raise Refused(f"{who} are not partners at {self._tournament.address_of(fixture)}", "TN-8")
        return entrants

    def _entrant_at(self, fixture: Fixture, name: str) -> EntrantId:
        try:
            return entrant_at(self._tournament, fixture, name)
        except UnknownName:
            # `Archer, Ann` may be somebody at another table, and the refusal should say so.
            if len(meant := self._could_be(name)) != 1:
                raise
            return entrant_at(self._tournament, fixture, self._tournament.entrants[next(iter(meant))].name)
