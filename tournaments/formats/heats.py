"""A knockout at tables of three or more sides (TN-20), with its re-buys and wild cards (TN-61, TN-62)."""

from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from ...domain.errors import Refused
from ...domain.table.results import EntrantId
from ...domain.tournament.events import Advanced
from ...domain.tournament.rounds import REBUY, Fixture, Round
from ..ranking.league import League, Tiers, split
from ..ranking.ties import Tie, finishing_order, going_on
from .base import Draw, Format, ManualSeating, Pairing
from .sizes import each_alone, snake, table_sizes
from .spreading import separated

FINAL = "final"
NOT_PLACED = 99


class Progress(NamedTuple):
    round_index: int
    """The first round that still has someone to seat, or that waits for a result."""
    to_seat: list[EntrantId]
    ties: list[Tie]
    advanced: list[Advanced]
    over: bool


class Heats(Format):
    @cached_property
    def progress(self) -> Progress:
        order, advanced = self.section.order, list[Advanced]()
        for index, round_ in enumerate(self.section.rounds):
            fixtures = self.section.fixtures(round_)
            if not fixtures and self._at_the_cut(self._present(order)):
                return Progress(index, [], [], advanced, True)
            if to_seat := self._left_without_a_table(round_, order):
                return Progress(index, to_seat, [], advanced, False)
            if not fixtures or not all(fixture.reported for fixture in fixtures):
                return Progress(index, [], [], advanced, not fixtures)
            if fixtures[0].seating.slot == FINAL:
                return Progress(index, [], [], advanced, True)
            going = {fixture: self._going_on(fixture) for fixture in fixtures}
            if ties := [tie for tie in going.values() if isinstance(tie, Tie)]:
                return Progress(index, [], ties, advanced, False)
            through = {heat: who for heat, who in going.items() if not isinstance(who, Tie)}
            advanced += [
                Advanced(heat.address, tuple(who)) for heat, who in through.items() if heat.advanced is None
            ]
            order = self._next_order(round_, {entrant for who in through.values() for entrant in who})
        left = self._present(order)
        too_few = bool(self.section.rounds) and len(left) < self.rules.min_table
        return Progress(len(self.section.rounds), left, [], advanced, too_few or self._at_the_cut(left))

    def _left_without_a_table(self, round_: Round, order: list[EntrantId]) -> list[EntrantId]:
        """Return who must be seated again in a round, where a correction has struck out one of its tables."""
        seatings = (fixture.seating for fixture in self.tournament.ever_seated[round_.number])
        if all(seating.playoff_for or seating.table in round_.fixtures for seating in seatings):
            return []
        placed = round_.placed()
        return [entrant for entrant in self._present(order) if entrant not in placed]

    def _at_the_cut(self, left: Collection[EntrantId]) -> bool:
        return bool(self.section.cut) and len(left) <= self.section.cut

    def _present(self, entrants: list[EntrantId], seated: Collection[EntrantId] = ()) -> list[EntrantId]:
        return [e for e in entrants if self.tournament.entrants[e].active or e in seated]

    def _going_on(self, fixture: Fixture) -> list[EntrantId] | Tie:
        if fixture.advanced is not None:
            return list(fixture.advanced)
        return going_on(self.tournament, fixture, self.rules.advance)

    def filling(self, round_: Round, seated: Collection[EntrantId]) -> set[EntrantId]:
        """Return the beaten entrants who would fill the final after this round.

        Those in `seated` count even if they have since withdrawn.
        """
        through = {entrant for f in self.section.fixtures(round_) for entrant in f.advanced or ()}
        return set(self._next_order(round_, through, seated)) - through - round_.sit_outs.keys()

    def _next_order(
        self, round_: Round, through: set[EntrantId], seated: Collection[EntrantId] = ()
    ) -> list[EntrantId]:
        """Return the next round's entrants: those with byes, then the rest by place, score and start number.

        A final takes its wild cards, and then the best of the beaten if it needs filling.
        """
        played = self._present(self._best_first(round_), seated)
        byes = self._present([e for e in self.section.order if round_.sit_outs.get(e) == "bye"], seated)
        order = [*byes, *(entrant for entrant in played if entrant in through)]
        if self._at_the_cut(order):
            return order
        if self.fit_the_final(order):
            order += self._wild_cards(order, seated)
        wanted = self.rules.max_table if self.rules.fill_final else self.rules.min_table
        going = set(order)
        return order + [entrant for entrant in played if entrant not in going][: max(0, wanted - len(order))]

    def _best_first(self, round_: Round) -> list[EntrantId]:
        """Return those who appeared in a round. Whoever re-bought is ranked by the better heat."""
        merits: dict[EntrantId, tuple[int, int, int]] = {}
        for fixture in self.section.fixtures(round_):
            if result := fixture.result:
                for entrant in filter(self.section.numbers.__contains__, chain(*finishing_order(fixture))):
                    side = fixture.side_of(entrant)
                    score = result.scores[side] if result.scores else 0
                    merit = result.places[side], -score, self.section.number(entrant)
                    merits[entrant] = min(merit, merits.get(entrant, merit))
        return sorted(merits, key=merits.__getitem__)

    def _wild_cards(
        self, by_right: Collection[EntrantId], seated: Collection[EntrantId] = ()
    ) -> list[EntrantId]:
        """Return those who join the final by a wild card. After several stages, they joined the last one."""
        holders = [] if self.tournament.settings.stages[1:] else list(self.tournament.wild_cards)
        return [entrant for entrant in self._present(holders, seated) if entrant not in by_right]

    def fit_the_final(self, by_right: Collection[EntrantId]) -> bool:
        """Whether those who have won their way on fit one table, with a seat left for each wild card."""
        kept = 0 if self.tournament.settings.stages[1:] else self.tournament.settings.wild_cards
        return len(by_right) + max(kept, len(self._wild_cards(by_right))) <= self.rules.max_table

    def through_from(self, round_: Round) -> list[EntrantId] | None:
        """Return those still here who won their way on from a round, or None while that is not decided."""
        fixtures = self.section.fixtures(round_)
        if not all(fixture.reported and fixture.seating.slot != FINAL for fixture in fixtures):
            return None
        through = [e for e in self.section.order if round_.sit_outs.get(e) == "bye"]
        for going in map(self._going_on, fixtures):
            if isinstance(going, Tie):
                return None
            through += going
        return self._present(list(dict.fromkeys(through)))

    def may_be_the_final(self, index: int) -> bool:
        """Whether a round of one table is the final. It is not, if it leaves the wild cards no room."""
        return not index or self.fit_the_final(self.through_from(self.section.rounds[index - 1]) or ())

    def beaten_in_the_first_round(self) -> set[EntrantId]:
        """Return those still here whose every heat is decided against them, while they may yet re-buy."""
        stage = self.section.stage
        if len(stage.rounds) != 1 or len(self.tournament.stages) > 1 or self.tournament.wild_cards:
            return set()
        beaten, still_in = set[EntrantId](), set[EntrantId]()
        for fixture in self.section.all_fixtures():
            decided = fixture.reported and fixture.seating.slot != FINAL
            going = self._going_on(fixture) if decided else fixture.entrants
            still_in.update(fixture.entrants if isinstance(going, Tie) else going)
            beaten |= fixture.everyone
        return set(self._present(self.section.order)) & (beaten - still_in)

    @cached_property
    def rebuy_heats(self) -> list[list[EntrantId]]:
        """The further heats that can be seated now. If seats are short, the first to buy have them."""
        waiting = [] if self.tournament.finished else self.tournament.rebuys_to_seat()
        beaten = self.beaten_in_the_first_round() if waiting else set()
        waiting = [entrant for entrant in waiting if entrant in beaten]
        sizes = self.sizes(len(waiting))
        seated = sorted(waiting[: sum(sizes)], key=self.section.number)
        return separated(snake(seated, sizes), self.tournament.apart)

    def draw(self, manual: ManualSeating) -> Draw:
        if manual.entrants:
            raise Refused("The snake fixes a knockout's tables; seat them, then swap if you must", "TN-20")
        index, order, ties, advanced, over = self.progress
        if self.rebuy_heats:
            return Draw(tables=[Pairing(0, each_alone(heat), REBUY) for heat in self.rebuy_heats], ties=ties)
        if over or not order:
            return Draw(ties=ties)
        sizes, rounds = self.sizes(len(order)), self.section.rounds
        alone = index >= len(rounds) or not self.section.fixtures(rounds[index])
        final = alone and sizes == [len(order)]
        if final and not self.may_be_the_final(index):
            final, smaller = False, table_sizes(len(order), self.rules.min_table, len(order) - 1)
            sizes = smaller if sum(smaller) == len(order) else sizes
        byes = len(order) - sum(sizes)
        tables = separated(snake(order[byes:], sizes), self.tournament.apart, self.earlier_groups())
        return Draw(
            tables=[Pairing(index, each_alone(table), FINAL if final else "", final) for table in tables],
            sit_outs=[(index, "bye", entrant) for entrant in order[:byes]],
            events=list(advanced),
        )

    def ties(self) -> list[Tie]:
        return self.progress.ties

    def exhausted(self) -> bool:
        return self.progress.over and not self.rebuy_heats

    def tiers(self, league: League) -> Tiers:
        """Return the entrants ranked by the round reached, then by the place at their last table."""
        merits = dict.fromkeys(self.section.order, (-1, 0))
        for index, round_ in enumerate(self.section.rounds):
            # Sorted, so that whoever re-bought keeps the better of their heats.
            merits |= dict(sorted(self._merits_in(round_, index), key=lambda each: each[1]))
        return split(league.ranked(), merits.__getitem__)

    def _merits_in(self, round_: Round, index: int) -> Iterator[tuple[EntrantId, tuple[int, int]]]:
        yield from ((e, (index + 1, -NOT_PLACED)) for e, kind in round_.sit_outs.items() if kind == "bye")
        for fixture in self.section.fixtures(round_):
            result = fixture.result
            places = result.places if result else (0,) * len(fixture.sides)
            going = self._going_on(fixture) if result and fixture.seating.slot != FINAL else []
            yield from ((entrant, (index, -NOT_PLACED)) for entrant in fixture.seating.absent)
            for (entrant, *_), place in zip(fixture.sides, places, strict=True):
                if not isinstance(going, Tie) and entrant in going:
                    yield entrant, (index + 1, -NOT_PLACED)
                else:
                    yield entrant, (index, -NOT_PLACED if result and entrant in result.absent else -place)

    def due_in(self, round_number: int) -> list[EntrantId]:
        """Return those who have earned a place in a round. Nobody has, until the one before is decided."""
        stage = self.section.stage
        if round_number == stage.first_round:
            due = self._present(self.section.order)
        elif (before := stage.rounds.get(round_number - 1)) and (
            through := self.through_from(before)
        ) is not None:
            due = self._next_order(before, set(through).difference(before.sit_outs))
        else:
            return []
        begun = round_number in stage.rounds and self.section.fixtures(stage.rounds[round_number])
        return due if begun or not self._at_the_cut(due) else []

    def has_knocked_out(self, entrant: EntrantId) -> bool:
        # The best of the beaten may be needed to fill a table, so a whole round must be decided.
        played = [fixture.round for fixture in self.section.all_fixtures() if entrant in fixture.entrants]
        last = self.section.stage.rounds[played[-1]] if played else None
        if last is None or (through := self.through_from(last)) is None:
            return False
        is_here = self.tournament.entrants[entrant].active
        return is_here and entrant not in self._next_order(last, set(through).difference(last.sit_outs))

    def check_late_entry(self) -> None:
        if len(self.section.rounds) > 1:
            raise Refused("A newcomer can join these heats only in their first round", "TN-26")
