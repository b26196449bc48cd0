"""A tournament's entrants and their people, and finding who is meant by a name."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace

from ..engine.events import Event
from ..errors import UnknownName, quote
from ..names import find_named, loose_key, same_key, spellings_with_id, with_id, words_of
from ..table.results import EntrantId
from . import events as ev
from .entrants import Entrant
from .settings import Settings


class Roll:
    def __init__(self, name: str, settings: Settings) -> None:
        self.name = name
        self.settings = settings
        self.entrants: dict[EntrantId, Entrant] = {}
        self.by_name: dict[str, Entrant] = {}
        """The same entrants, by the `same_key` of their names."""
        self._by_spelling: dict[str, list[Entrant]] | None = None
        self._labels: dict[str, str] | None = None
        self._by_label: dict[str, list[str]] | None = None
        self._by_word: dict[str, list[Entrant]] | None = None
        self.removed: dict[EntrantId, Entrant] = {}
        self.removed_people: dict[str, ev.Person] = {}
        self.people: dict[str, ev.Person] = {}
        self.merges: list[ev.PeopleMerged] = []
        self._split: dict[str, str] = {}
        self.has_people = False
        """Whether any entrant so far is not a bot."""
        self.check_in_has_begun = False
        self.rebuys: list[EntrantId] = []
        """Who bought each re-buy that has not been refunded, in the order of buying."""
        self.wild_cards: dict[EntrantId, ev.WildCardGiven] = {}
        self.apart: list[frozenset[EntrantId]] = []
        """The families and clubs whose members are to be kept apart."""

    @property
    def uses_check_in(self) -> bool:
        return self.settings.check_in or self.check_in_has_begun

    @property
    def next_entrant(self) -> EntrantId:
        return len(self.entrants) + len(self.removed) + 1

    @property
    def places_taken(self) -> int:
        """How many entries count towards `most_entrants`. One that was refunded has gone."""
        return sum(not (entrant.stand_in or entrant.refunded) for entrant in self.entrants.values())

    @property
    def is_full(self) -> bool:
        most = self.settings.most_entrants
        return most is not None and most <= self.places_taken

    def still_to_come(self) -> list[Entrant]:
        """Return those who have entered, and have neither checked in nor withdrawn."""
        return [e for e in self.entrants.values() if e.status == "active" and e.needs_to_check_in]

    def names(self, entrants: "ev.Side | list[EntrantId]") -> list[str]:
        return [self.entrants[entrant].name for entrant in entrants]

    def entrant_of(self, person: str) -> Entrant:
        return next(entrant for entrant in self.entrants.values() if person in entrant.members)

    def entrant_named(self, typed: str) -> Entrant:
        """Return the entrant who is meant by its name, by a member's, or by a word of either."""
        self._require_not_removed(typed)
        if spelt_alike := self.entrants_spelt_like(typed):
            return self._named_among(typed, spelt_alike)
        with suppress(UnknownName):
            return self._named_among(typed, self._sharing_a_word(typed))
        # Everyone is searched for an initial alone, or to offer a choice in the error.
        return self._named_among(typed, list(self.entrants.values()))

    def _named_among(self, typed: str, among: Sequence[Entrant]) -> Entrant:
        known = [(entrant.name, entrant) for entrant in among]
        if self.settings.entrants == "team" and same_key(typed) in self.by_name:
            return find_named(typed, known, f"in {self.name}")
        members = [(name, e) for e in among for p in e.members for name in self.spellings(p)]
        return find_named(typed, known, f"in {self.name}", by_word=True, aliases=members)

    def entrants_spelt_like(self, typed: str) -> list[Entrant]:
        """Return the entrants who have this name, or a member with it, whatever its case and accents."""
        if self._by_spelling is None:
            self._by_spelling = self._indexed(lambda name: [loose_key(name)])
        return self._by_spelling.get(loose_key(typed), [])

    def _sharing_a_word(self, typed: str) -> list[Entrant]:
        """Return the entrants who have the rarest of a name's words, initials aside."""
        if self._by_word is None:
            self._by_word = self._indexed(words_of)
        holders = (self._by_word.get(word, []) for word in words_of(typed) if word[1:])
        return min(holders, key=len, default=[])

    def _indexed(self, keys_of: Callable[[str], Iterable[str]]) -> dict[str, list[Entrant]]:
        index: dict[str, list[Entrant]] = {}
        for entrant in self.entrants.values():
            names = {entrant.name}.union(*map(self.spellings, entrant.members))
            for key in {key for name in names for key in keys_of(name)}:
                index.setdefault(key, []).append(entrant)
        return index

    def person_named(self, typed: str) -> str:
        """Return the id of the person who is meant. A name that two people have needs its `#id`."""
        self._require_not_removed(typed)
        if len(exactly := self._people_labelled(typed)) == 1:
            return exactly[0]
        known = [(label, person) for person, label in self.labels().items()]
        aliases = [(name, person) for person in self.people for name in self.spellings(person)]
        return find_named(typed, known, f"in {self.name}", by_word=True, aliases=aliases)

    def _people_labelled(self, label: str) -> list[str]:
        if self._by_label is None:
            self._by_label = {}
            for person, each in self.labels().items():
                self._by_label.setdefault(each, []).append(person)
        return self._by_label.get(label, [])

    def _require_not_removed(self, typed: str) -> None:
        """Or `remove Ann`, given twice, would go on to find Ann Lee by one word of her name."""
        if self.removed and not self.entrants_spelt_like(typed):
            gone = [entrant.name for entrant in self.removed.values()]
            for name in (*gone, *(person.name for person in self.removed_people.values())):
                if loose_key(name) == loose_key(typed):
                    raise UnknownName(f"The entry of {quote(name)} has been removed from {self.name}.")

    def labels(self) -> Mapping[str, str]:
        """Return, for each person, the name that means them alone."""
        if self._labels is None:
            holders = Counter(same_key(person.name) for person in self.people.values())
            self._labels = {
                person.id: with_id(person.name, person.tag if holders[same_key(person.name)] > 1 else None)
                for person in self.people.values()
            }
        return self._labels

    def spellings(self, person: str) -> set[str]:
        """Return a person's name, with and without their explicit id, and that id alone."""
        known = self.people[person]
        return {known.name, *spellings_with_id(known.name, known.tag)}

    def identity(self, person: str) -> str:
        """Return the id under which a person of this tournament counts in ratings and seasons (TN-54)."""
        return self._split.get(person, person)

    def _evolve_entrants(self, event: Event, n: int) -> None:
        if isinstance(event, ev.Entered | ev.EntryRemoved | ev.Renamed | ev.PersonSplit):
            self._by_spelling = self._by_word = self._labels = self._by_label = None
        match event:
            case ev.Entered():
                seats = self.settings.team_size if self.settings.entrants == "team" else 1
                self.entrants[event.entrant] = Entrant.of(event, seats)
                self.by_name[same_key(event.name)] = self.entrants[event.entrant]
                self.people.update((person.id, person) for person in event.members)
                self.has_people = self.has_people or not event.bot
                self._mark_the_absent([self.entrants[event.entrant]])
            case ev.EntryRemoved():
                entrant = self.removed[event.entrant] = self.entrants.pop(event.entrant)
                del self.by_name[same_key(entrant.name)]
                self.removed_people |= {person: self.people.pop(person) for person in entrant.members}
                self._keep_apart_without([event.entrant])
            case ev.Renamed():
                if event.person:
                    self.people[event.person] = replace(
                        self.people[event.person], name=event.name, unnamed=False
                    )
                if not event.person or self.settings.entrants != "team":
                    entrant = self.entrants[event.entrant]
                    self.by_name.pop(same_key(entrant.name), None)
                    entrant.name, self.by_name[same_key(event.name)] = event.name, entrant
            case ev.PeopleMerged():
                self.merges.append(event)
            case ev.PersonSplit():
                self._split[event.person] = event.becomes
                self.people[event.person] = replace(self.people[event.person], tag=event.tag)
            case ev.BotUnconfined():
                self.entrants[event.entrant].unconfined = True
            case ev.TableFixed():
                self.entrants[event.entrant].table = event.table
            case ev.ReserveFielded():
                team = self.entrants[event.entrant]
                team.playing = [event.person if p == event.replaces else p for p in team.playing]
            case ev.KeptApart(apart=True):
                self.apart.append(frozenset(event.entrants))
            case ev.KeptApart() if frozenset(event.entrants) in self.apart:
                self.apart.remove(frozenset(event.entrants))
            case ev.KeptApart():
                self._keep_apart_without(event.entrants)
            case _:
                self._evolve_entries(event, n)

    def _keep_apart_without(self, entrants: Sequence[EntrantId]) -> None:
        left = (family.difference(entrants) for family in self.apart)
        self.apart = [family for family in dict.fromkeys(left) if len(family) > 1]

    def _evolve_entries(self, event: Event, n: int) -> None:
        """Apply an event that changes whether an entrant takes part, and on what terms."""
        match event:
            case ev.Withdrew():
                entrant = self.entrants[event.entrant]
                entrant.withdrew_first = entrant.status == "withdrawn"
                entrant.left_at = entrant.left_at if entrant.withdrew_first else n
                entrant.status = "disqualified" if event.disqualified else "withdrawn"
                entrant.refunded, entrant.left_because = event.refunded, event.why
            case ev.Returned() | ev.Reinstated(plays_on=True):
                self.entrants[event.entrant].status, self.entrants[event.entrant].refunded = "active", False
            case ev.Reinstated():
                self.entrants[event.entrant].status = "withdrawn"
            case ev.CheckedIn():
                named = [self.entrants[entrant] for entrant in event.entrants]
                for entrant in named:
                    entrant.checked_in = event.present
                was_in_use, self.check_in_has_begun = self.uses_check_in, True
                self._mark_the_absent(named if was_in_use else self.entrants.values())
            case ev.PaymentNoted():
                for entrant in map(self.entrants.__getitem__, event.entrants):
                    entrant.payment, entrant.part_paid = event.payment, event.part_paid
            case ev.Categorised():
                for entrant in map(self.entrants.__getitem__, event.entrants):
                    others = tuple(name for name in entrant.categories if name != event.category)
                    entrant.categories = (*others, event.category) if event.member else others
            case ev.Rebought():
                self.rebuys.append(event.entrant)
            case ev.RebuyRefunded():
                del self.rebuys[-1 - self.rebuys[::-1].index(event.entrant)]
            case ev.WildCardGiven():
                self.wild_cards[event.entrant] = event
            case ev.WildCardCancelled():
                del self.wild_cards[event.entrant]

    def _count_in(self, decimals: int) -> None:
        """Count the part payments in the coin that the settings are about to have."""
        for entrant in self.entrants.values():
            entrant.part_paid = entrant.part_paid * 10**decimals // 10**self.settings.decimals

    def _mark_the_absent(self, entrants: Iterable[Entrant]) -> None:
        for entrant in entrants:
            entrant.absent = self.uses_check_in and entrant.needs_to_check_in
