"""Seatings, standings and the other lists of an event."""

import datetime
from collections.abc import Iterator, Sequence
from itertools import groupby

from ...domain.errors import first_few, listed
from ...domain.language import tr, tr_later
from ...domain.tournament.money import written
from ...projections.shapes import (
    Explanation,
    ReportRow,
    SideRow,
    Standing,
    Status,
    TableRow,
    separate_lists,
    shared_ranks,
    tiebreaks_shown,
)
from ..output import Output, Part, counted, figure
from . import money

RESULT_COLUMNS = "address", "name", "score", "place", "forfeit", "on time"
_SAT_OUT = {"bye": "bye", "excused": "excused", "free": "free round"}

REOPENED = "A match is being played again. The prizes stand as paid until its result is in (TN-34)."


def _side(row: TableRow, side: SideRow) -> str:
    score = row.score_of(side)
    shown = "/".join(map(str, side.games)) or ("" if score is None else str(score))
    if side.games_won is not None and not side.games:
        shown = counted(side.games_won, "game")
    place = f"(place {side.place})" if side.place and ("stated" in row.marks or score is None) else ""
    whole = side.forfeit == side.entrants
    names = (f"{name} (forfeit)" if name in side.forfeit and not whole else name for name in side.entrants)
    return " ".join(filter(None, (" & ".join(names), shown, place, "(forfeit)" if whole else "")))


def who_and_scores(row: TableRow) -> str:
    return (" v " if len(row.sides) == 2 else ", ").join(_side(row, side) for side in row.sides)


def tables(out: Output, rows: Sequence[TableRow]) -> None:
    def cells(row: TableRow) -> list[Part]:
        state = _SAT_OUT.get(row.kind) or ("planned" if row.kind == "planned" else row.status)
        marks = ["play-off"] if row.kind == "play-off" else []
        marks += [f"won by {' & '.join(side.entrants)}" for side in row.winners if side.games]
        marks += [mark for mark in row.marks if mark != "stated"]
        style = "yellow" if state in ("waiting", "playing") else "dim"
        return [
            row.address,
            row.group or "",
            who_and_scores(row),
            (state, style),
            str(row.hands or ""),
            ", ".join(marks),
        ]

    out.table(["Table", "Group", "Who", "Status", ">Hands", ""], map(cells, rows))


def by_name(out: Output, rows: Sequence[TableRow]) -> None:
    seats = [(name, row, seat) for row in rows for seat, name in enumerate(row.seats, start=1)]
    seats.sort(key=lambda found: (found[0].casefold(), found[1].round))
    cells = (
        [name, str(row.round), str(row.table or _SAT_OUT[row.kind]), str(seat) if row.table else ""]
        for name, row, seat in seats
    )
    out.table(["Name", ">Round", ">Table", ">Seat"], cells)


def result_rows(rows: Sequence[TableRow]) -> Iterator[Sequence[object]]:
    """Yield the rows of a spreadsheet of results, which `result --file` loads once filled in."""
    for row in (row for row in rows if row.table):
        for side in row.sides:
            score = "/".join(map(str, side.games)) or row.score_of(side)
            place = side.place if "stated" in row.marks else None
            on_time = "yes" if "on time" in row.marks else ""
            if side.forfeit and len(side.forfeit) < len(side.entrants):
                yield from ([row.address, name, None, None, "yes", ""] for name in side.forfeit)
            else:
                yield [
                    row.address,
                    " & ".join(side.entrants),
                    score,
                    place,
                    "yes" if side.forfeit else "",
                    on_time,
                ]


SPELT_OTHERWISE = (
    tr_later("Best-round"),
    tr_later("Lowest-score"),
    tr_later("Head-to-head"),
    tr_later("Buchholz-cut"),
    tr_later("Buchholz-median"),
    tr_later("Start-number"),
    tr_later("Lot"),
    tr_later("Playoff"),
)
"""Headings for the standings that `play` ends with. The pages mark the other measures, and each status."""


def standings(out: Output, rows: Sequence[Standing]) -> None:
    lists = separate_lists(rows)
    for group, its_rows in lists.items():
        if len(lists) > 1:
            out.heading(tr("Group {group}", group=group) if group else tr("Others"))
        _ranking(out, its_rows, groups=len(lists) == 1)


def _ranking(out: Output, rows: Sequence[Standing], groups: bool) -> None:
    measures, shared = tiebreaks_shown(rows), shared_ranks(rows)
    stages = len({row.stage for row in rows}) > 1

    def cells(row: Standing) -> list[Part]:
        level = "=" if row.rank in shared else ""
        rank = "-" if row.rank is None else f"{level}{row.rank}"
        interval = (
            "" if row.low is None else tr("{low} to {high}", low=figure(row.low), high=figure(row.high))
        )
        return [
            rank,
            (row.name, "bold" if row.rank == 1 and 1 not in shared else ""),
            str(row.stage) if stages else "",
            row.group or "" if groups else "",
            figure(row.points),
            str(row.score),
            str(row.played),
            str(row.time_outs or ""),
            *(
                figure(row.tiebreaks[name]) if row.tiebreaks.get(name) is not None else ""
                for name in measures
            ),
            "" if row.mean is None else figure(row.mean),
            interval,
            written(row.prize) if row.prize else "",
            ("" if row.status == "active" else tr(row.status), "yellow"),
        ]

    figures = [
        tr("Points"),
        tr("Score"),
        tr("Played"),
        tr("Time-outs"),
        *(tr(name.capitalize()) for name in measures),
        tr("Mean a deal"),
        tr("95% interval"),
        tr("Prize"),
    ]
    headings = [">#", tr("Name"), ">" + tr("Stage"), tr("Group"), *(f">{heading}" for heading in figures), ""]
    out.table(headings, map(cells, rows))


def shifted_intervals(out: Output, names: Sequence[str]) -> None:
    if names:
        out.say("An interval's width is of play alone. Rulings, penalties or missed rounds")
        out.say(f"shift it, and do not widen it, for {first_few(names)} (TN-48).")


def standing_cells(rows: Sequence[Standing]) -> tuple[list[str], list[list[object]]]:
    measures = tiebreaks_shown(rows)
    extra = [
        name
        for name in ("stage", "group", "mean", "low", "high")
        if any(getattr(row, name) is not None for row in rows)
    ]
    extra += [name for name in ("time_outs", "provisional") if any(getattr(row, name) for row in rows)]
    cells = [
        [
            row.rank,
            row.name,
            row.points,
            row.score,
            row.played,
            *map(row.tiebreaks.get, measures),
            row.prize,
            row.status,
            *(getattr(row, name) for name in extra),
        ]
        for row in rows
    ]
    return ["rank", "name", "points", "score", "played", *measures, "prize", "status", *extra], cells


def explanation(out: Output, found: Explanation) -> None:
    standing = found.standing
    out.heading(
        f"{standing.name}: "
        + (f"place {standing.rank}" if standing.rank else f"unranked ({standing.status})")
    )
    totals = {"points": standing.points, "score": standing.score, **standing.tiebreaks}
    rows: list[list[Part]] = [
        [
            str(part.round),
            f"place {part.place}" if part.place else part.kind,
            ", ".join(part.against),
            *(figure(part.parts.get(name)) for name in totals),
        ]
        for part in found.rounds
    ]
    rows.append(["", ("Total", "bold"), "", *((figure(value), "bold") for value in totals.values())])
    out.table([">Round", "Result", "Against", *(f">{name.capitalize()}" for name in totals)], rows)
    for reason in found.reasons:
        out.say(f"{reason}.")


def status(out: Output, found: Status) -> None:
    field = counted(found.entrants, "entrant") + (" here" if found.absent else "")
    out.heading(found.address, f"  {found.game}, {found.format}, {field}")
    if found.status == "playing":
        stage = f"Stage {found.stage} of {found.stages}, round" if found.stages > 1 else "Round"
        state = f"{counted(len(found.out), 'table')} still out" if found.out else "every result is in"
        out.say(f"{stage} {found.round}{f' of {found.rounds}' if found.rounds else ''}: {state}.")
    else:
        out.say(
            {
                "entering": "No round is seated yet.",
                "finished": REOPENED if found.out else "It is finished.",
                "abandoned": "It was abandoned.",
            }[found.status]
        )
    _schedule(out, found)
    tables(out, found.out)
    _reports(out, found.reports)
    for tie in found.ties:
        out.say(("Level, and waiting for a play-off: ", "yellow"), ", ".join(tie))
    if found.disputes:
        out.say(("Disputes waiting for a ruling: ", "yellow"), ", ".join(map(str, found.disputes)))
    for what, names in (
        ("Not checked in", () if found.status in ("finished", "abandoned") else found.absent),
        ("Came late, and without a heat", found.unseated),
        ("Still to pay", money.debts(found, set(found.owing))),
        ("May re-buy", found.may_rebuy),
        ("Re-bought, and waiting for a heat", found.rebought),
        ("By wild card", found.wild_cards),
    ):
        if names:
            out.say((f"{what}: ", "yellow"), first_few(names))
    if found.pool or found.house:
        house = f", after {written(found.house)} for the house" if found.house else ""
        out.say(f"The pool is {written(found.pool)}{house}.")
    money.short(out, found.short)
    head(out, found.head)


def _reports(out: Output, rows: Sequence[ReportRow]) -> None:
    for address, at_one_table in groupby(rows, lambda row: row.address):
        reports = list(at_one_table)
        disagree = any(row.state == "contested" for row in reports)
        out.say(
            (f"{address}: the sides disagree.", "red")
            if disagree
            else (f"{address}: not yet confirmed.", "yellow")
        )
        for row in reports:
            out.say(
                f"  {row.name} reports {row.text}", (" (very unlikely)" if row.unlikely else "", "yellow")
            )


def _schedule(out: Output, found: Status) -> None:
    if found.paused:
        out.say(("It is paused: no clock runs, and nobody can move.", "yellow"))
    elif found.next_round_at:
        out.say(f"A running server seats round {found.round + 1} at {_local(found.next_round_at)}.")
    elif found.starts and found.status == "entering":
        out.say(f"It starts at {_local(found.starts)}, or as soon after as enough have entered.")
    if found.provisional and found.disputes:
        out.say(("The standings are provisional.", "yellow"))


def _local(moment: datetime.datetime) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M:%S %Z}"


def why_provisional(out: Output, found: Status) -> None:
    if found.out:
        out.say(REOPENED)
    if found.disputes:
        out.say(f"These places wait for a ruling on dispute {listed(found.disputes)} (TN-75).")


def head(out: Output, hash_: str) -> None:
    out.say((f"Head {hash_}", "dim"))
