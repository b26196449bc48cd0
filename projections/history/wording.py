"""The engine's events, and a director's, in words. A game words its own."""

from collections.abc import Mapping, Sequence

from ...domain.engine.events import Event, PayoutMade
from ...domain.engine.game import AnyGame
from ...domain.engine.scene import Remark
from ...domain.errors import listed
from ...domain.names import with_id
from ...domain.table import events as te
from ...domain.table.results import WITHHELD, Result
from ...domain.tournament import events as ev
from ...domain.tournament.tournament import Tournament
from ...tournaments.proof.links import Failure
from ...tournaments.rules.typed_results import side_name
from ..shapes import DisputeRow


def signed(amount: int) -> str:
    return f"{amount:+}" if amount else "0"


def at_the_table(event: Event, game: AnyGame, seated: te.TableSeated) -> Remark:
    match event:
        case te.TableSeated():
            return Remark(
                f"{listed(f'seat {n}' for n in range(1, len(event.players) + 1))} sit down to {game.title}"
            )
        case te.HandStarted():
            cards = (
                f"shoe {event.shoe} was committed as {event.commitment[:16]}"
                if event.shoe
                else "it was dealt by hand"
            )
            return Remark(f"Hand {event.hand} begins; {cards}")
        case PayoutMade():
            rules = tuple(dict.fromkeys(rule for line in event.lines for rule in line.rules))
            lines = "; ".join(
                line.label + (f" {signed(line.amount)}" if event.lines[1:] else "") for line in event.lines
            )
            return Remark(
                f"Seat {event.seat} {signed(event.amount)}" + (f" ({lines})" if lines else ""), rules
            )
        case te.HandSettled():
            paid = ", ".join(
                f"seat {seat} {signed(amount)}" for seat, amount in enumerate(event.payouts, start=1)
            )
            return Remark(
                f"Hand {event.hand} is void" if event.void else f"Hand {event.hand} is settled: {paid}"
            )
        case te.EntropyGiven():
            return Remark(f"Seat {event.seat} adds entropy to the next shuffle")
        case te.FaultRecorded():
            return Remark(f"Seat {event.seat} is at fault" + (f": {event.cause}" if event.cause else ""))
        case te.ScoresAmended():
            changes = ", ".join(f"seat {seat} {by:+}" for seat, by in enumerate(event.changes, start=1) if by)
            return Remark(f"The ruling on dispute {event.dispute} changes the scores: {changes}")
        case te.TableFinished() if event.result == WITHHELD:
            return Remark(
                "The match ends. Its result is shown once every table has played these deals", ("TN-47",)
            )
        case te.TableFinished():
            sides = [" & ".join(f"seat {seat}" for seat in seats) for seats in seated.sides]
            return Remark(f"The match ends: {result_in_words(event.result, sides)}")
        case te.TableStruck():
            return Remark(f"The table is struck out: {event.reason}")
        case _:
            return game.narrate(event)


def amounts_in_words(names: Sequence[str], amounts: Sequence[int]) -> str:
    return ", ".join(f"{name} {signed(amount)}" for name, amount in zip(names, amounts, strict=True))


def _score(result: Result, side: int) -> str | None:
    if result.games:
        return "/".join(map(str, result.games[side]))
    return str(result.scores[side]) if result.scores else None


def _best_first(result: Result) -> list[int]:
    """Return the sides in order of place, with those that did not play last."""
    count = len(result.places)
    return sorted(range(count), key=lambda side: result.places[side] or count + 1)


def result_in_words(result: Result, sides: Sequence[str]) -> str:
    """Return a result in short, such as `Ann 30, Bo 12`."""
    if not any(result.places):
        return "forfeited, with no play"
    parts = []
    for side in _best_first(result):
        place = result.places[side]
        figure = (_score(result, side) or f"place {place}") if place else "forfeit"
        left = " (left)" if side in result.left else ""
        parts.append(f"{sides[side]} {figure}{left}")
    stated = " (places as stated)" if result.stated and result.scores else ""
    on_time = " (on time)" if result.on_time else ""
    return f"{', '.join(parts)}{stated}{on_time}"


def place_in_words(result: Result, side: int) -> str:
    """Return one side's part of a result, such as `30 (place 1)`."""
    if not result.places[side]:
        return "forfeit"
    place = f"place {result.places[side]}" + (", forfeited" if side in result.left else "")
    score = _score(result, side)
    return f"{score} ({place})" if score else place


def standing_in_words(result: Result | None, sides: Sequence[str]) -> str:
    """Return how a closed table stands, with every place. One with no result was unseated."""
    if result is None:
        return "the table was unseated, and counts for nothing"
    return ", ".join(f"{sides[side]} {place_in_words(result, side)}" for side in _best_first(result))


def places_ruled(forfeits: str | None, places: Mapping[str, int]) -> list[str]:
    """Return what a ruling says about places: who forfeits, and any places that it states."""
    said = [f"{forfeits} forfeits"] if forfeits else []
    if places:
        in_order = sorted(places, key=places.__getitem__)
        said.append("places: " + ", ".join(f"{name} {places[name]}" for name in in_order))
    return said


def _ruling(kind: str, changes: Mapping[str, int], forfeits: str | None, places: Mapping[str, int]) -> str:
    effects = [amounts_in_words(list(changes), list(changes.values()))] if changes else []
    effects += places_ruled(forfeits, places)
    return f"{kind} ({'; '.join(effects)})" if effects else kind


def ruling_in_words(row: DisputeRow) -> str:
    """Return a ruling's kind and all that it does, such as `adjust (Ann +30, Bo -30)`, without its reason."""
    return _ruling(row.status, row.changes, row.forfeits, row.places)


def failure_in_words(failure: Failure | None) -> tuple[str, ...]:
    """Return the `checks` of an audit whose check failed, or nothing if it held."""
    return (f"FAILED at event {failure.n} of {failure.stream}: {failure.cause}",) if failure else ()


def at_the_desk(event: Event, tournament: Tournament) -> str:
    """Return a tournament's event in words. `tournament` is its state now, so names are the latest."""

    def at(table: str) -> str:
        return tournament.lasting(tournament.fixtures[table])

    def name(entrant: int) -> str:
        return tournament.entrants[entrant].name

    def few(entrants: Sequence[int]) -> str:
        return listed(map(name, entrants)) if len(entrants) <= 12 else f"{len(entrants)} entrants"

    def sides(table: str) -> list[str]:
        fixture = tournament.fixtures[table]
        return [side_name(tournament, fixture, side) for side in range(len(fixture.sides))]

    match event:
        case ev.TournamentCreated(settings=settings):
            return (
                f"Created it: {settings.game}, "
                f"{', '.join(stage.format for stage in settings.stages)}, on {settings.date}"
            )
        case ev.SettingsChanged():
            return "Set " + ", ".join(f"{key} to {value}" for key, value in event.changes.items())
        case ev.Entered():
            stand_in = " as a stand-in" if event.stand_in else ""
            bot = f" (bot: {event.bot})" if event.bot else ""
            return f"Entered {event.name}{stand_in}{bot}"
        case ev.Renamed():
            whom = "one of entrant" if event.person and event.name != name(event.entrant) else "entrant"
            return f"Renamed {whom} {event.entrant} to {event.name}"
        case ev.PeopleMerged():
            person = tournament.people.get(event.person)
            return f"Merged {person.name if person else event.person} into the person {event.into}"
        case ev.PersonSplit():
            person = tournament.people[event.person]
            return f"Made {with_id(person.name, event.tag)} a person apart from any namesake"
        case ev.BotUnconfined():
            return f"Let {name(event.entrant)} run unconfined, so that it could read every card"
        case ev.TableFixed():
            return f"Gave {name(event.entrant)} " + (
                f"table {event.table} for good" if event.table else "no fixed table"
            )
        case ev.ReserveFielded():
            people = tournament.people
            return (
                f"{name(event.entrant)} fielded {people[event.person].name} for {people[event.replaces].name}"
            )
        case ev.Withdrew():
            return f"{'Disqualified' if event.disqualified else 'Withdrew'} {name(event.entrant)}"
        case ev.Returned():
            return f"Brought {name(event.entrant)} back"
        case ev.StageStarted():
            return f"Began stage {event.stage} with {event.field} entrants"
        case ev.Numbered():
            return f"Gave start numbers to {few(event.entrants)}"
        case ev.QualifierReplaced():
            return f"{name(event.by)} took the place of {name(event.entrant)} in stage {event.stage}"
        case ev.StageUndone():
            return f"Undid stage {event.stage}"
        case ev.RoundPlanned():
            return f"Planned round {event.index + 1} of the stage"
        case ev.TablesSeated():
            shown = [
                f"t{s.table} {' v '.join(' & '.join(map(name, side)) for side in s.sides)}"
                for s in event.tables[:8]
            ]
            more = f"; and {len(event.tables) - 8} more" if event.tables[8:] else ""
            return f"Seated round {event.round}: {'; '.join(shown)}{more}"
        case ev.SatOut():
            what = {
                "bye": "a bye",
                "excused": "leave",
                "free": "a free round",
                "absent": "no bye or leave after all",
            }
            return f"Gave {few(event.entrants)} {what[event.kind]} in round {event.round}"
        case ev.TableUnseated():
            return f"Unseated {event.table}: {event.reason}"
        case ev.RoundUnseated():
            return f"Unseated round {event.round}"
        case ev.ResultRecorded():
            return f"Result of {at(event.table)}: {result_in_words(event.result, sides(event.table))}"
        case ev.ResultCorrected():
            return (
                f"Corrected {at(event.table)} to {result_in_words(event.result, sides(event.table))}: "
                f"{event.reason}"
            )
        case ev.Advanced(entrants=None):
            return f"Took back who went on from {event.table}"
        case ev.Advanced():
            return f"{few(event.entrants or ()) or 'Nobody'} went on from {event.table}"
        case ev.AdvancementKept():
            return f"Kept the advancement from {event.table}"
        case ev.TieBroken():
            return f"Broke the tie in {event.tie} by {event.how}: {', '.join(map(name, event.order))}"
        case ev.TotalAdjusted():
            return (
                f"Changed the total of {name(event.entrant)} by "
                f"{event.points} points and {event.score} score: {event.reason}"
            )
        case ev.DisputeOpened():
            where = at(event.table) + (f"/h{event.hand}" if event.hand else "")
            return f"Opened dispute {event.dispute} on {where} for {name(event.entrant)}: {event.reason}"
        case ev.RulingMade():
            names = sides(tournament.disputes[event.dispute].opened.table)
            ruling = _ruling(
                event.kind,
                changes=dict(zip(names, event.changes, strict=False)),
                forfeits=None if event.forfeits is None else names[event.forfeits],
                places=dict(zip(names, event.places, strict=False)),
            )
            return f"Ruled on dispute {event.dispute}, {ruling}: {event.reason}"
        case ev.StandingsPublished():
            return f"Published the final places of {few([place.entrant for place in event.places])}"
        case ev.PrizePosted():
            return f"Posted {signed(event.amount)} to {name(event.entrant)} as the prize for {event.prize}"
        case ev.TournamentFinished():
            finished = "Finished it early" if event.early else "Finished it"
            return f"{finished}: fees {event.fees}, house {event.house}, prizes {event.pool}"
        case ev.TournamentAbandoned():
            return f"Abandoned it, refunding {event.refunded}: {event.reason}"
        case _:
            return event.type
