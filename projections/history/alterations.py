"""What each of a tournament's events alters of the past. Every type is classed here, or the types fail."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple, assert_never

from msgspec.structs import replace

from ...domain.address import short_address
from ...domain.names import with_id
from ...domain.table.results import EntrantId, Result
from ...domain.tournament import events as ev
from ...domain.tournament.entrants import Entrant
from ...domain.tournament.rounds import Fixture, amended
from ...domain.tournament.tournament import Tournament
from ...tournaments.rules.typed_results import side_name
from .disputes import with_amounts
from .past import Past
from .setting_changes import setting_changes
from .wording import result_in_words, ruling_and_effects

_SIT_OUTS = {"bye": "a bye", "excused": "leave", "free": "a free round", "absent": "no bye or leave"}
_OfOneEntrant = (
    ev.Renamed
    | ev.Withdrew
    | ev.Returned
    | ev.Reinstated
    | ev.EntryRemoved
    | ev.RebuyRefunded
    | ev.WildCardCancelled
    | ev.TotalAdjusted
    | ev.PrizePosted
)


class Alteration(NamedTuple):
    kind: str
    what: str
    before: str
    after: str
    address: str = ""
    """Short, and so empty for the tournament as a whole."""
    alone: bool = True
    """If not, it counts only as the consequence of another alteration in the same command."""
    whose: tuple[EntrantId, ...] = ()
    """The entrants whom it concerns, if it concerns no others."""


class Alterations:
    """Give it each event before the event is applied to the tournament."""

    def __init__(self, tournament: Tournament, past: Past) -> None:
        self.tournament, self.past = tournament, past
        self._adjusted = defaultdict[EntrantId, tuple[Fraction, int]](lambda: (Fraction(0), 0))

    def of(self, event: ev.TournamentEvent) -> Iterable[Alteration]:
        return [each._replace(whose=each.whose or self._whose(event)) for each in self._of(event)]

    def _whose(self, event: ev.TournamentEvent) -> tuple[EntrantId, ...]:
        match event:
            case ev.PeopleMerged() | ev.PersonSplit():
                entrants = self.tournament.entrants.values()
                return tuple(each.id for each in entrants if event.person in each.members)
            case ev.QualifierReplaced():
                return event.entrant, event.by
            case ev.TieBroken():
                return tuple(event.order)
            case _ if isinstance(event, _OfOneEntrant):
                return (event.entrant,)
            case _:
                return ()

    def _of(self, event: ev.TournamentEvent) -> Iterable[Alteration]:
        tournament, past = self.tournament, self.past
        match event:
            case ev.SettingsChanged():
                changes = setting_changes(tournament.settings, event.settings)
                return [Alteration("setting", f"the setting {key}", was, now) for key, was, now in changes]
            case ev.Renamed() | ev.PeopleMerged() | ev.PersonSplit():
                return self._names(event)
            case ev.Withdrew() | ev.Returned() | ev.Reinstated() | ev.EntryRemoved():
                return self._taking_part(event) if past.has("entrant", event.entrant) else ()
            case ev.CheckedIn() | ev.PaymentNoted() | ev.Categorised():
                known = (tournament.entrants[each] for each in event.entrants if past.has("entrant", each))
                return [
                    found._replace(whose=(entrant.id,))
                    for entrant in known
                    for found in self._at_the_door(event, entrant)
                ]
            case ev.RebuyRefunded() | ev.WildCardCancelled() | ev.QualifierReplaced():
                return self._chances(event)
            case ev.StageUndone() | ev.RoundUnseated() | ev.TableUnseated() | ev.TablesSeated():
                return self._seating(event)
            case ev.SatOut():
                return self._sit_outs(event)
            case ev.ResultRecorded() | ev.ResultCorrected():
                return self._result(event)
            case ev.RulingMade():
                return self._ruling(event)
            case ev.Advanced() | ev.TieBroken():
                return self._going_on(event)
            case ev.TotalAdjusted():
                return self._penalty(event)
            case ev.StandingsPublished() | ev.PrizePosted() | ev.TournamentFinished():
                return self._outcome(event) if tournament.finished else ()
            case ev.TournamentAbandoned():
                after = f"abandoned, with {tournament.settings.written(event.refunded)} refunded"
                return [Alteration("abandonment", "the tournament", tournament.status, after)]
            case (
                ev.TournamentCreated()
                | ev.Entered()
                | ev.BotUnconfined()
                | ev.TableFixed()
                | ev.KeptApart()
                | ev.ReserveFielded()
                | ev.Rebought()
                | ev.WildCardGiven()
                | ev.Paused()
                | ev.Resumed()
                | ev.StageStarted()
                | ev.Numbered()
                | ev.RoundPlanned()
                | ev.ScoreReported()
                | ev.ReportConfirmed()
                | ev.AdvancementKept()
                | ev.DisputeOpened()
            ):
                # These add to the record, or bear only on play that is still to come.
                return ()
            case _:
                assert_never(event)

    def _name(self, entrant: EntrantId) -> str:
        return self.tournament.entrants[entrant].name

    def _listed(self, entrants: Iterable[EntrantId]) -> str:
        return ", ".join(map(self._name, entrants)) or "nobody"

    def _sides(self, fixture: Fixture) -> list[str]:
        return [side_name(self.tournament, fixture, side) for side in range(len(fixture.sides))]

    def _in_words(self, fixture: Fixture, result: Result | None) -> str:
        sides = self._sides(fixture)
        return result_in_words(result, sides) if result else " v ".join(sides)

    def _names(self, event: ev.Renamed | ev.PeopleMerged | ev.PersonSplit) -> Iterator[Alteration]:
        person = self.tournament.people.get(event.person or "")
        if isinstance(event, ev.Renamed):
            if self.past.has("entrant", event.entrant):
                was = person.name if person else self._name(event.entrant)
                yield Alteration("name", f"the name of {was}", was, event.name)
        elif person is None or self.past.has("person", person.id):
            was = with_id(person.name, person.tag) if person else event.person
            if isinstance(event, ev.PeopleMerged):
                into = self.tournament.people.get(event.into)
                now = f"the same person as {into.name if into else event.into}"
            else:
                now = "a person apart from any namesake" + (f", with the id {event.tag}" if event.tag else "")
            yield Alteration("person", f"who {was} is, in ratings and seasons", was, now)

    def _taking_part(
        self, event: ev.Withdrew | ev.Returned | ev.Reinstated | ev.EntryRemoved
    ) -> Iterator[Alteration]:
        entrant = self.tournament.entrants[event.entrant]
        match event:
            case ev.Withdrew():
                kind, now = "withdrawal", "disqualified" if event.disqualified else "withdrawn"
                now += ", and refunded" if event.refunded else ""
            case ev.EntryRemoved():
                kind, now = "removal", "struck off"
            case ev.Reinstated(plays_on=False):
                kind, now = "reinstatement", "withdrawn, and ranked"
            case _:
                kind, now = "reinstatement", "active"
        yield Alteration(kind, f"the entry of {entrant.name}", entrant.status, now)

    def _at_the_door(
        self, event: ev.CheckedIn | ev.PaymentNoted | ev.Categorised, entrant: Entrant
    ) -> Iterator[Alteration]:
        name = entrant.name
        match event:
            case ev.CheckedIn(present=False) if entrant.checked_in and self.past.has("check-in", entrant.id):
                yield Alteration("check-in", f"the check-in of {name}", "checked in", "not checked in")
            case ev.PaymentNoted():
                was = self._payment(entrant.payment, entrant.part_paid)
                now = self._payment(event.payment, event.part_paid)
                pays_up = entrant.payment == "owing" and (
                    event.payment == "paid" or event.part_paid > entrant.part_paid
                )
                # A fee that is waived comes out of the pool, even if it had never been paid.
                stood = self.past.has("payment", entrant.id) or event.payment == "free"
                if was != now and stood and not pays_up:
                    yield Alteration("payment", f"the fee of {name}", was, now)
            case ev.Categorised() if event.member != (event.category in entrant.categories):
                was, now = ("not in it", "in it") if event.member else ("in it", "not in it")
                yield Alteration("category", f"{name} and the category {event.category}", was, now)

    def _payment(self, payment: ev.Payment | None, part: int) -> str:
        return f"owing, with {self.tournament.settings.written(part)} paid" if part else payment or "paid"

    def _chances(
        self, event: ev.RebuyRefunded | ev.WildCardCancelled | ev.QualifierReplaced
    ) -> Iterator[Alteration]:
        name, has = self._name(event.entrant), self.past.has
        match event:
            case ev.RebuyRefunded() if has("re-buy", event.entrant):
                yield Alteration("re-buy", f"the re-buy of {name}", "bought", "refunded")
            case ev.WildCardCancelled() if has("wild card", event.entrant):
                yield Alteration("wild-card", f"the wild card of {name}", "given", "taken back")
            case ev.QualifierReplaced() if has("stage", event.stage):
                yield Alteration("advancement", f"a place in stage {event.stage}", name, self._name(event.by))

    def _seating(
        self, event: ev.StageUndone | ev.RoundUnseated | ev.TableUnseated | ev.TablesSeated
    ) -> Iterator[Alteration]:
        fixtures, has = self.tournament.fixtures, self.past.has
        match event:
            case ev.StageUndone() if has("stage", event.stage):
                yield Alteration("seating", f"stage {event.stage}", "begun", "undone")
            case ev.RoundUnseated() if has("round", event.round):
                yield Alteration("seating", "the round", "seated", "unseated", f"r{event.round}")
            case ev.TableUnseated() if has("table", event.table):
                fixture = fixtures[event.table]
                was = self._in_words(fixture, fixture.result)
                yield Alteration("seating", "the table", was, "unseated", fixture.exact_address)
            case ev.TablesSeated():
                for seating in event.tables:
                    if earlier := self._replaced(event.round, seating):
                        now = " v ".join(" & ".join(map(self._name, side)) for side in seating.sides)
                        address = short_address(event.round, seating.table, seating.sitting)
                        was = self._in_words(earlier, None)
                        yield Alteration("seating", "the table, seated again", was, now, address)

    def _replaced(self, round_: int, seating: ev.Seating) -> Fixture | None:
        """Return the table that this seating takes the place of, if that was seated before the hash."""
        earlier = self.tournament.fixtures.get(short_address(round_, seating.table, seating.sitting - 1))
        stood = seating.sitting > 1 and earlier and earlier.struck and self.past.has("table", earlier.address)
        return earlier if stood else None

    def _sit_outs(self, event: ev.SatOut) -> Iterator[Alteration]:
        round_, has = self.tournament.rounds.get(event.round), self.past.has
        if round_ is None or not has("round", event.round):
            return
        # A knockout's rounds fill up as its tables end, so a late bye there is only play going on.
        was_over = (
            event.round + 1 in self.tournament.rounds
            and has("round", event.round + 1)
            and not self.tournament.rules_of(event.stage).eliminates
        )
        for entrant in event.entrants:
            was = round_.sit_outs.get(entrant, "absent")
            if was != event.kind and has("entrant", entrant):
                alone = was_over or (was != "absent" and has("sit-out", event.round, entrant))
                what = f"the round of {self._name(entrant)}"
                words = _SIT_OUTS[was], _SIT_OUTS[event.kind]
                yield Alteration("bye", what, *words, f"r{event.round}", alone, (entrant,))

    def _result(self, event: ev.ResultRecorded | ev.ResultCorrected) -> Iterator[Alteration]:
        fixture = self.tournament.fixtures[event.table]
        if isinstance(event, ev.ResultCorrected):
            if self.past.has_result(fixture) or self._reported(fixture):
                was, now = fixture.result, amended(event.result, fixture.rulings)
                words = self._in_words(fixture, was), self._in_words(fixture, now)
                yield Alteration("correction", "the result", *words, event.table)
        elif reported := self._reported(fixture):
            said, recorded = self._in_words(fixture, reported), self._in_words(fixture, event.result)
            if said != recorded:
                yield Alteration("report", "the score that was handed in", said, recorded, event.table)
        elif event.result.left and fixture.settings.real_cards and self.past.has_hand(event.table, 1):
            # The director's word places a side last, whatever the hands on the sheet had given it.
            ended = self._in_words(fixture, event.result)
            yield Alteration("forfeit", "the hands so far", "as played", ended, event.table)
        elif (earlier := self._replaced(fixture.round, fixture.seating)) and self.past.has_result(earlier):
            # A result that came with a score sheet is corrected by seating its table again.
            words = self._in_words(earlier, earlier.result), self._in_words(fixture, event.result)
            yield Alteration("correction", "the result", *words, event.table, alone=False)

    def _reported(self, fixture: Fixture) -> Result | None:
        """Return the last score that a table's players had handed in before the hash."""
        earlier = [report for report in fixture.score_reports if self.past.has("report", report.number)]
        return earlier[-1].event.result if earlier else None

    def _ruling(self, event: ev.RulingMade) -> Iterator[Alteration]:
        opened = self.tournament.disputes[event.dispute].opened
        fixture = self.tournament.fixtures[opened.table]
        at_the_table = self.past.kept.tables[opened.table].ruled.get(event.dispute)
        if event.kind == "dismiss" or not self.past.has_play(fixture, opened.hand):
            return
        if at_the_table and self.past.vouches_for(opened.table, at_the_table):
            return
        sides = self._sides(fixture)
        amounts = with_amounts(self.tournament, event, [at_the_table] if at_the_table else []).changes
        ruling = ruling_and_effects(
            event.kind,
            changes=dict(zip(sides, amounts, strict=False)),
            forfeits=None if event.forfeits is None else sides[event.forfeits],
            places=dict(zip(sides, event.places, strict=False)),
        )
        was = self._in_words(fixture, fixture.result) if fixture.result else "as played"
        now = self._in_words(fixture, replace(fixture, rulings=(*fixture.rulings, event)).result)
        yield Alteration(
            "ruling",
            f"dispute {event.dispute}, {ruling}",
            was,
            now if fixture.result and now != was else ruling,
            opened.table + (f"/h{opened.hand}" if opened.hand else ""),
        )

    def _going_on(self, event: ev.Advanced | ev.TieBroken) -> Iterator[Alteration]:
        if isinstance(event, ev.TieBroken):
            earlier = self.tournament.tie_breaks.get(event.tie, ())
            last = next((each for each in reversed(earlier) if isinstance(each, ev.TieBroken)), None)
            # A tie among others, at the same place, is a new one.
            if last and self.past.has("tie", event.tie) and len({*last.order} & {*event.order}) > 1:
                orders = self._listed(last.order), self._listed(event.order)
                if last.order != event.order:
                    yield Alteration("tie", f"the order of the tie in {event.tie}", *orders)
            return
        went_on = self.tournament.fixtures[event.table].advanced
        stood = self.past.has("advancement", event.table)
        if went_on != event.entrants and (stood or self.past.has("result", event.table)):
            was, now = ("undecided" if e is None else self._listed(e) for e in (went_on, event.entrants))
            alone = stood and went_on is not None
            yield Alteration("advancement", "who goes on", was, now, event.table, alone)

    def _penalty(self, event: ev.TotalAdjusted) -> list[Alteration]:
        was = self._adjusted[event.entrant]
        now = self._adjusted[event.entrant] = was[0] + Fraction(event.points), was[1] + event.score
        what = f"the penalties and bonuses of {self._name(event.entrant)}"
        found = Alteration("penalty", what, _adjustment(*was), _adjustment(*now))
        return [found] if self.past.has("entrant", event.entrant) else []

    def _outcome(
        self, event: ev.StandingsPublished | ev.PrizePosted | ev.TournamentFinished
    ) -> Iterator[Alteration]:
        tournament, alone = self.tournament, self.past.has("finish")
        money = tournament.settings.written
        match event:
            case ev.StandingsPublished():
                for place in event.places:
                    earlier = tournament.published.get(place.entrant)
                    was, now = earlier.rank if earlier else None, place.rank
                    if was != now:
                        what = f"the final place of {self._name(place.entrant)}"
                        ranks = str(was or "none"), str(now or "none")
                        yield Alteration("place", what, *ranks, alone=alone, whose=(place.entrant,))
            case ev.PrizePosted():
                paid = tournament.paid[event.entrant, event.prize]
                what = f"the prize of {self._name(event.entrant)} ({event.prize})"
                yield Alteration("prize", what, money(paid), money(paid + event.amount), alone=alone)
            case ev.TournamentFinished() if tournament.finished and tournament.finished != event:
                before, after = (
                    f"fees {money(each.fees)}, house {money(each.house)}, prizes {money(each.pool)}"
                    for each in (tournament.finished, event)
                )
                yield Alteration("prize", "the pool", before, after, alone=alone)


def _adjustment(points: Fraction, score: int) -> str:
    parts = [f"points {float(points):+g}"] if points else []
    parts += [f"score {score:+}"] if score else []
    return ", ".join(parts) or "none"
