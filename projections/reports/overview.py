"""Where a tournament stands, what comes next, and why each entrant has its place."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import takewhile

from msgspec.structs import replace

from ...domain.address import stream_id
from ...domain.errors import Refused, UnknownName
from ...domain.table.results import EntrantId
from ...domain.tournament.events import PrizePosted, TournamentFinished
from ...domain.tournament.rounds import Round
from ...domain.tournament.settings import Measure
from ...domain.tournament.tournament import Tournament
from ...infra.store.log import Log
from ...tournaments.commands.desk import Desk
from ...tournaments.duplicate_deals import last_round_shown
from ...tournaments.rules.absence import never_came
from ...tournaments.rules.fees import debtors, purse, still_owed
from ...tournaments.rules.latecomers import without_a_heat
from ...tournaments.rules.prizes import shortfall
from ...tournaments.rules.progress import is_provisional, last_round_of_stage, open_ties
from ...tournaments.rules.rebuys import may_rebuy
from ...tournaments.rules.standings import Placing, standings
from ...tournaments.streams import TournamentStream, open_tournament, read_tournament
from ..history.score_reports import open_reports
from ..prize_rows import prize_won
from ..rows import as_rows, number, table_row, tournament_row, unseated_row
from ..shapes import Explanation, RoundPart, Status, Sum, TableRow
from .next_steps import next_command, next_round_at, other_commands


def status(stream: TournamentStream) -> Status:
    tournament, summary = stream.tournament, tournament_row(stream.tournament, stream.chain.hash)
    ties = [] if tournament.abandoned else open_ties(tournament)
    tied = tuple(tuple(tournament.names(tie.entrants)) for tie in ties)
    return Status(
        address=tournament.name,
        head=stream.chain.hash,
        game=summary.game,
        format=summary.format,
        status=summary.status,
        entrants=summary.entrants,
        round=max(tournament.rounds, default=0),
        rounds=last_round_of_stage(tournament),
        stage=max(1, len(tournament.stages)),
        stages=len(tournament.settings.stages),
        out=tuple(table_row(tournament, fixture) for fixture in tournament.open.values()),
        ties=tied,
        disputes=tuple(tournament.open_disputes),
        pool=tournament.settings.amount(purse(tournament).pool),
        house=tournament.settings.amount(purse(tournament).house),
        real_cards=tournament.settings.real_cards,
        next=next_command(tournament),
        also=tuple(other_commands(tournament)),
        absent=tuple(entrant.name for entrant in tournament.still_to_come() if entrant.absent),
        owing=tuple(entrant.name for entrant in debtors(tournament)),
        owed=tuple(
            Sum(entrant.name, tournament.settings.amount(still_owed(tournament, entrant)))
            for entrant in debtors(tournament)
            if entrant.part_paid
        ),
        short=tournament.settings.amount(shortfall(tournament)),
        unseated=tuple(entrant.name for entrant in without_a_heat(tournament)),
        may_rebuy=tuple(tournament.names(may_rebuy(tournament))),
        rebought=tuple(tournament.names(tournament.rebuys_to_seat())),
        wild_cards=tuple(tournament.names(list(tournament.wild_cards))),
        starts=tournament.settings.starts,
        next_round_at=next_round_at(tournament),
        paused=tournament.paused,
        provisional=is_provisional(tournament),
        phone_scores=tournament.settings.phone_scores,
    )


def directors_status(log: Log, stream: TournamentStream) -> Status:
    """Return the status with the scores that wait to be confirmed."""
    return replace(status(stream), reports=open_reports(log, stream.tournament))


def rounds_to_come(log: Log, cup: str, upto: int | None) -> tuple[Tournament, Sequence[Round]]:
    """Return the rounds to come, where the format fixes them, exactly as `pair` would seat them."""
    from ...tournaments.commands.planning import pair_ahead

    desk = Desk(log, open_tournament(log, cup), by="")
    try:
        return desk.tournament, pair_ahead(desk, upto)
    finally:
        # The cached tournament now holds rounds that were never committed.
        log.forget(cup)


def plan(log: Log, cup: str, first: int | None, last: int | None) -> Iterator[TableRow]:
    tournament, rounds = rounds_to_come(log, cup, last)
    for round_ in (round_ for round_ in rounds if round_.number >= (first or 1)):
        for table, fixture in sorted(round_.fixtures.items()):
            yield unseated_row(tournament, round_.number, fixture.sides, "planned", table)
        for entrant, kind in round_.sit_outs.items():
            yield unseated_row(tournament, round_.number, ((entrant,),), kind)


def as_first_published(log: Log, cup: str, round_number: int) -> Tournament:
    """Return the tournament as it was when every result up to this round had first come in (TN-33)."""
    stream: TournamentStream | None = None
    for entry in log.entries(cup):
        if stream and entry.body.by is not None and _complete(stream.tournament, round_number):
            break
        stream = read_tournament(stream, [entry])
    if stream is None or not _complete(stream.tournament, round_number):
        raise Refused(
            f"Round {round_number} of {cup} is not complete, so its standings are not yet published", "TN-33"
        )
    return stream.tournament


def prizes_first_paid(log: Log, cup: str) -> Counter[tuple[EntrantId, str]]:
    """Return the prizes that the finish posted, before any correction or ruling changed them."""
    events = (entry.event for entry in log.entries(cup))
    until_the_finish = takewhile(lambda event: not isinstance(event, TournamentFinished), events)
    return Counter({(e.entrant, e.prize): e.amount for e in until_the_finish if isinstance(e, PrizePosted)})


def _complete(tournament: Tournament, round_number: int) -> bool:
    return round_number in tournament.rounds and all(f.round > round_number for f in tournament.open.values())


def explain(tournament: Tournament, name: str, upto: int | None) -> Explanation:
    entrant, upto = tournament.entrant_named(name), last_round_shown(tournament, upto)
    if upto == 0:
        raise Refused("The results of round 1 are withheld until every table has played its deals", "TN-47")
    placings = standings(tournament, upto)
    index = next((index for index, placing in enumerate(placings) if placing.entrant == entrant.id), None)
    if index is None:
        raise UnknownName(f"{entrant.name} has had no round yet.")
    placing = placings[index]
    league = placing.league
    measures: list[Measure] = list(dict.fromkeys(("points", "score", *league.section.rules.tiebreaks)))
    outings = league.ledger.outings(entrant.id)
    parts = {measure: league.measures.parts(measure, entrant.id, outings) for measure in measures}
    rounds = [
        RoundPart(
            round=outing.round,
            kind=outing.kind,
            address=stream_id(tournament.name, outing.fixture.address) if outing.fixture else None,
            against=tuple(tournament.names([opponent for opponent, _ in outing.against])),
            place=outing.place or None,
            parts={m: None if (part := parts[m][turn]) is None else number(part) for m in measures},
        )
        for turn, outing in enumerate(outings)
    ]
    reasons = [
        f"Adjusted by {float(Fraction(change.points)):+g} points "
        f"and {change.score:+} score: {change.reason} (TN-11)"
        for change in league.adjustments
        if change.entrant == entrant.id
    ]
    if carried := league.carried.get(entrant.id):
        reasons.append(
            f"Carried from the stage before: {float(carried[0]):g} points and {carried[1]} score (TN-23)"
        )
    if entrant.id in never_came(tournament, upto):
        reasons.append("Made no move in any match, and so has no place and no prize (TN-72)")
    for other, side in (
        (placings[index - 1 : index] if index else [], "Behind"),
        (placings[index + 1 : index + 2], "Ahead of"),
    ):
        reasons += [_why(tournament, placing, them, side) for them in other if placing.rank and them.rank]
    reasons += [
        f"{prize_won(prize, placing.rank)}: {tournament.settings.written(amount)} (TN-44, TN-45)"
        for (e, prize), amount in tournament.paid.items()
        if e == entrant.id and amount
    ]
    return Explanation(as_rows(tournament, [placing], upto)[0], tuple(rounds), tuple(reasons))


def _why(tournament: Tournament, ours: Placing, theirs: Placing, side: str) -> str:
    name, section = tournament.entrants[theirs.entrant].name, ours.league.section
    if section.stage is not theirs.league.section.stage or ours.reach != theirs.reach:
        if section.stage is theirs.league.section.stage and section.rules.consolation:
            return f"{side} {name}, for the main draw ranks above its consolation (TN-64)"
        return f"{side} {name} by the stage reached (TN-24)"
    if section.group != theirs.league.section.group:
        return f"{side} {name} by place in the group, then by points, margin and score for each match (TN-23)"
    if ours.rank == theirs.rank:
        return f"Level with {name} on every count, so they share the place (TN-35)"
    if section.rules.eliminates:
        return f"{side} {name} by the round reached, and the place in it (TN-19, TN-20)"
    for measure in (section.rules.rank_by, *section.rules.tiebreaks):
        values = [ours.league.value(measure, placing.entrant) for placing in (ours, theirs)]
        if values[0] != values[1]:
            shown = " to ".join(
                "none" if value is None else f"{round(float(value), 2):.12g}" for value in values
            )
            return f"{side} {name} on {measure}: {shown} (TN-35)"
    return f"{side} {name} on head-to-head, applied again among those still level (TN-37)"
