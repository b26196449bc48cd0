"""Checking a tournament's own stream: seatings, results, advancement, rulings and prizes."""

from collections import deque
from functools import cache

import msgspec
from msgspec.structs import replace

from ...domain.engine.events import Event
from ...domain.engine.shuffle import seeded_key
from ...domain.errors import Refused
from ...domain.table.events import TableSeated
from ...domain.tournament import events as ev
from ...domain.tournament.tournament import Tournament
from ...infra.plugins import find_game
from ..commands.closing import finishing, postings_due
from ..commands.creating import check_change
from ..commands.dependent_matches import would_qualify
from ..commands.disputes import check_ruling
from ..commands.entries import refund_due
from ..commands.manual_seating import check_lineup
from ..commands.playoffs import lot_for
from ..formats import format_of
from ..ranking.ties import going_on
from ..rules.first_event import first_event
from ..rules.prizes import never_seated, purse
from ..rules.progress import next_stage, stage_is_seated
from ..rules.typed_results import check_typed
from ..section import Section
from .citations import Citations
from .table_check import TableCheck

_RANDOM = bytes(32)


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Refused(otherwise)


class TournamentCheck:
    """Each method raises `Refused` with the cause if what it is given is wrong."""

    def __init__(self, name: str, created: ev.TournamentCreated) -> None:
        self.tournament = Tournament(name, created)
        self._seated: dict[str, TableSeated] = {}
        self._duplicate_keys: dict[tuple[int, int], str] = {}
        self._due = deque[Event]()
        self._new_rounds: list[int] = []
        self.citations = Citations(self.tournament)
        seed = created.settings.seed
        require(
            seed is None or created.key == seeded_key(seed, "").hex(), "its key does not come from its seed"
        )

    def judge(self, event: Event, n: int) -> None:
        """Before the event is applied."""
        tournament = self.tournament
        if not self._due:
            self._due += self._sequence_from(event)
        if self._due:
            due = self._due.popleft()
            require(due == event, f"the rules give {_shown(due)} here, not {_shown(event)}")
            return
        require(not tournament.abandoned, "the tournament had been abandoned")
        match event:
            case ev.TablesSeated():
                self._check_seatings(event)
            case ev.SatOut() if event.kind != "absent":
                placed = (
                    tournament.rounds[event.round].placed() if event.round in tournament.rounds else set()
                )
                require(not placed.intersection(event.entrants), "it gives a second place in one round")
            case ev.ResultCorrected():
                fixture = tournament.fixtures[event.table]
                require(tournament.settings.real_cards, "a table that croupier dealt takes no correction")
                require(
                    (event.n, event.hash) == fixture.last_event,
                    "it cites an event that did not end the table",
                )
                check_typed(tournament, fixture, self._seated[event.table], event.result)
            case ev.Advanced() if event.entrants is not None:
                fixture = tournament.fixtures[event.table]
                rules = tournament.rules_of(fixture.stage)
                through = going_on(tournament, fixture, 1 if rules.max_table == 2 else rules.advance)
                require(through == list(event.entrants), "these are not the ones who go on from that table")
            case ev.QualifierReplaced():
                require(
                    event.by in (would_qualify(tournament, event.stage - 1) or ()),
                    "that entrant did not qualify",
                )
            case ev.Numbered():
                require(len(tournament.stages) == 1, "only the first stage takes a late entry")
            case ev.TieBroken(how="lot"):
                require(
                    event.order == lot_for(tournament, event.tie, event.order), "the lot gives another order"
                )
            case ev.Entered():
                require(
                    event.entrant == len(tournament.entrants) + 1 and not tournament.finished,
                    "it is out of turn",
                )
            case ev.Withdrew():
                entrant = tournament.entrants[event.entrant]
                due_back = refund_due(tournament, entrant, event.disqualified)
                in_a_knockout = any(
                    tournament.rules_of(s.number).eliminates and entrant.id in s.groups
                    for s in tournament.stages
                )
                either = in_a_knockout and not event.disqualified and never_seated(tournament, entrant.id)
                require(either or event.refunded == due_back, "the refund is not as TN-43 has it")
            case ev.SettingsChanged():
                check_change(tournament, event.settings)
            case ev.DisputeOpened():
                require(event.dispute == len(tournament.disputes) + 1, "it is out of turn")
                self.citations.add_dispute(n, event)
            case ev.RulingMade():
                dispute = tournament.disputes[event.dispute]
                require(not dispute.ruling, "that dispute had been ruled on")
                fixture = tournament.fixtures[dispute.opened.table]
                self.citations.add_ruling(n, event)
                check_ruling(fixture, first_event(tournament, fixture, _RANDOM), event, again=True)
            case ev.TournamentAbandoned():
                require(event.refunded == purse(tournament).fees, "the refund is not the sum of the fees")
            case ev.TournamentCreated():
                raise Refused("the tournament had been created")

    def _sequence_from(self, event: Event) -> list[Event]:
        """Some events begin a run that the rules fix entirely."""
        tournament = self.tournament
        match event:
            case ev.StageStarted():
                over = not tournament.stages or (stage_is_seated(tournament) and not tournament.open)
                require(over, "the stage before it was not over")
                return next_stage(tournament)
            case ev.StandingsPublished() | ev.PrizePosted() | ev.TournamentFinished():
                due = postings_due(tournament) if tournament.finished else finishing(tournament, early=True)
                require(due, "nothing more was due")
                return due
        return []

    def _check_seatings(self, event: ev.TablesSeated) -> None:
        tournament = self.tournament
        stage, round_ = tournament.stages[event.stage - 1], tournament.rounds.get(event.round)
        placed = round_.placed() if round_ else set()
        tables = set(round_.fixtures) if round_ else set()
        formats = cache(lambda group: format_of(Section(tournament, stage, group)))
        self._new_rounds += [] if round_ else [event.round]
        for seating in event.tables:
            require(
                seating.sitting == tournament.sittings[event.round, seating.table] + 1,
                "a table is misnumbered",
            )
            if seating.playoff_for:
                continue
            entrants = [entrant for side in seating.sides for entrant in side]
            field = [entrant for entrant in entrants if not tournament.entrants[entrant].stand_in]
            require(
                len(set(entrants) - placed) == len(entrants), f"table {seating.table} seats someone twice"
            )
            require(seating.table not in tables, f"table {seating.table} is seated twice")
            in_it = all(stage.groups.get(entrant) == seating.group for entrant in field)
            in_it = in_it and formats(seating.group).may_seat(event.round - stage.first_round, field)
            require(in_it, f"table {seating.table} seats someone who is not in this round")
            check_lineup(tournament, stage, seating.sides)
            placed.update(entrants)
            tables.add(seating.table)

    def applied(self, event: Event) -> None:
        if isinstance(event, ev.TablesSeated):
            for fixture in list(self.tournament.open.values())[-len(event.tables) :]:
                self._seated[fixture.address] = first_event(self.tournament, fixture, _RANDOM)

    def end_of_command(self) -> None:
        tournament = self.tournament
        if due := self._due or postings_due(tournament):
            raise Refused(f"it is missing: {_shown(due[0])} is due")
        for round_ in filter(None, map(tournament.rounds.get, self._new_rounds)):
            if not tournament.rules_of(round_.stage).eliminates:
                field = {
                    e for e in tournament.stages[round_.stage - 1].groups if tournament.entrants[e].active
                }
                require(field <= round_.placed(), f"round {round_.number} leaves an entrant unaccounted for")
        self._new_rounds.clear()

    def check_first_event(self, address: str, seated: TableSeated) -> None:
        due, game = self._seated[address], find_game(seated.game)
        seats = len(due.players) if len(due.players) in game.seat_counts else game.seat_counts[-1]
        options = msgspec.to_builtins(game.table_options(seated.options, seats))
        found = replace(seated, options=options, revision=due.revision)
        found = replace(found, key=due.key) if due.key == _RANDOM.hex() and len(seated.key) == 64 else found
        if due.duplicate:
            fixture = self.tournament.fixtures[address]
            shared = self._duplicate_keys.setdefault((fixture.round, fixture.seating.deals), seated.key)
            require(seated.key == shared, "its deals are not those of the tables that it is compared with")
        for name in TableSeated.__struct_fields__:
            require(
                getattr(found, name) == getattr(due, name), f"its {name} is not what the tournament seated"
            )
        require(
            1 <= seated.revision <= game.revision, f"its rules, revision {seated.revision}, are unknown here"
        )

    def check_table(self, table: TableCheck, event: ev.ResultRecorded | ev.TableUnseated | None) -> None:
        """With the event that records its end, if it has ended."""
        tournament, address = self.tournament, table.links.address
        seated = self._seated[address] if tournament.settings.real_cards else self._seated.pop(address)
        self.citations.add_table(table)
        if event is None:
            return
        require(
            table.result == getattr(event, "result", None),
            "the result is not the one that the table ended on",
        )
        if table.typed and table.result:
            require(
                seated.real_cards or not any(table.result.places),
                "a table that croupier deals takes no score",
            )
            check_typed(tournament, tournament.fixtures[address], seated, table.result)


def _shown(event: Event) -> str:
    return f"{event.type} {msgspec.json.encode(event).decode()[:160]}"
