"""Loading a spreadsheet of results, which has a row for each side, each partner or each match."""

from collections.abc import Sequence
from itertools import combinations
from typing import TypeVar

from ...domain.address import Address
from ...domain.errors import BadInput, Refused
from ...domain.table.results import EntrantId
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament
from ...infra.files.spreadsheets import Spreadsheet, read_spreadsheet, under_header
from ..commands.dependent_matches import Choice
from ..commands.desk import Desk
from ..commands.results import enter_result
from ..commands.slips import Slip
from ..rules.typed_results import games_won, side_name
from .columns import BadLines, without_footers
from .contents import Holds, holds
from .reader import Reader, with_header_found
from .result_columns import ROLES, ROUND, ResultColumns, fit_as_a_header
from .result_lines import Claim, ResultLines
from .result_names import Directory
from .result_stacks import are_stacks
from .source import Source

T = TypeVar("T")


def read_results(source: Source, address: Address) -> Spreadsheet:
    usual = f"({ROUND}) ?{address.round}" if address.round else "results|scores|resultados"
    spreadsheet = read_spreadsheet(source.path, fit_as_a_header, source.sheet, usual)
    return without_footers(with_header_found(spreadsheet, source))


def load_results(
    desk: Desk,
    source: Source,
    spreadsheet: Spreadsheet,
    address: Address,
    correction: str | None,
    choice: Choice,
    stacks: bool,
) -> list[Fixture]:
    """Enter the spreadsheet's results at the desk, and return the tables whose results changed."""
    tournament, bad_lines = desk.tournament, BadLines(source.path)
    directory = Directory(tournament)
    spreadsheet = _under_any_header(spreadsheet, directory)
    reader = Reader(source, spreadsheet, ROLES)
    columns = ResultColumns(reader, directory)
    stacks = stacks or are_stacks(tournament, reader, columns.scores)
    by_table = ResultLines(tournament, directory, columns, address, stacks).claims(spreadsheet, bad_lines)
    if columns.winner_first and len(columns.scores) == 1:
        reader.notes.append(f"The first score in {columns.scores[0]} was taken for the winner's.")
    scored = any(claim.score is not None for claims in by_table.values() for claim in claims)
    if columns.doubtful and columns.doubtful is columns.place and not scored:
        reader.notes.append(f"The column {columns.doubtful} was taken for places.")
    blank, before = [], {fixture: fixture.reported for fixture in by_table}
    earlier = {_outcome(f, bool(columns.table)): f for f in tournament.matches() if f.reported}
    for fixture, claims in by_table.items():
        with bad_lines.at(claims[0].line):
            slip = _slip(tournament, fixture, claims)
            if slip == Slip([], [], [], False):
                blank += [] if fixture.reported else [desk.address(fixture)]
                continue
            slip = _by_scores(slip, columns) if columns.doubtful and scored else slip
            slip = slip._replace(stacks=stacks)
            enter_result(desk, fixture, slip, correction if fixture.reported else None, choice)
            if not any(claim.names_its_round for claim in claims) and fixture.reported != before[fixture]:
                _check_new(desk, fixture, earlier.get(_outcome(fixture, bool(columns.table))))
    bad_lines.raise_any()
    if len(blank) == len(by_table):
        raise BadInput(f"{source.path} has no scores filled in.")
    desk.notes[:] = [
        reader.account(),
        *reader.notes,
        *(note for note in desk.notes if "already has" not in note),
    ]
    if blank:
        more = ", ..." if len(blank) > 12 else ""
        desk.notes.append(f"Left blank, and so still out: {', '.join(blank[:12])}{more}.")
    return [fixture for fixture, result in before.items() if fixture.reported != result]


def _under_any_header(spreadsheet: Spreadsheet, directory: Directory) -> Spreadsheet:
    """Take the first row of several cells for the header, if it has no number and names nobody."""
    first = next((line for line in spreadsheet.lines if not line.is_one_cell), None)
    if spreadsheet.header or first is None:
        return spreadsheet
    is_a_row = any(
        holds(cell) is Holds.NUMBER or (cell[1:] and directory.knows(cell)) for cell in first.cells
    )
    return spreadsheet if is_a_row else under_header(spreadsheet, first)


def _slip(tournament: Tournament, fixture: Fixture, claims: Sequence[Claim]) -> Slip:
    """Return what one table's lines report. A side may be on several, as long as they agree."""

    def once_for_each_side(what: str, values: Sequence[tuple[Claim, T | None]]) -> list[tuple[str, T]]:
        found: dict[tuple[EntrantId, ...], tuple[Claim, T]] = {}
        for claim, value in values:
            if value is not None:
                entrant = claim.entrants[0]
                side = (
                    (entrant,)
                    if entrant in fixture.seating.absent
                    else fixture.sides[fixture.side_of(entrant)]
                )
                first, said = found.setdefault(side, (claim, value))
                if said != value:
                    who = side_name(tournament, fixture, fixture.side_of(entrant))
                    raise Refused(
                        f"The {what} of {who} is {said} on line {first.line}, "
                        f"but {value} on line {claim.line}",
                        "TN-8",
                    )
        return [(tournament.entrants[side[0]].name, value) for side, (_, value) in found.items()]

    forfeits = (entrant for claim in claims if claim.forfeit for entrant in claim.entrants)
    return Slip(
        scores=once_for_each_side("score", [(claim, claim.score) for claim in claims]),
        places=once_for_each_side("place", [(claim, claim.place) for claim in claims]),
        forfeits=tournament.names(list(dict.fromkeys(forfeits))),
        on_time=any(claim.on_time for claim in claims),
    )


def _outcome(fixture: Fixture, numbered: bool) -> object:
    """Return a key that two tables share if the same lines could have reported both, in any seat order."""
    if (result := fixture.reported) is None:
        return None
    sides = zip(map(frozenset, fixture.sides), result.scores or result.places, strict=True)
    return numbered and fixture.seating.table, frozenset(sides), result.scores is None


def _check_new(desk: Desk, fixture: Fixture, same: Fixture | None) -> None:
    if same and same.round != fixture.round:
        raise BadInput(
            f"{desk.address(same)} already has this result, so the file may be an old one. "
            f"If it is round {fixture.round}'s, name the round: {desk.tournament.name}/r{fixture.round}."
        )


def _by_scores(slip: Slip, columns: ResultColumns) -> Slip:
    """Return the slip without its places. Refuse it if they differ from the order of its scores."""
    # Hundredths, so that half a chip counts.
    games = {
        name: [round(100 * game) for game in (s if isinstance(s, Sequence) else [s])]
        for name, s in dict(slip.scores).items()
    }
    lengths = set(map(len, games.values()))
    best_of = len(lengths) == 1 and lengths != {1}
    merits = dict(
        zip(games, games_won([*games.values()]) if best_of else map(sum, games.values()), strict=True)
    )
    placed = [(name, place) for name, place in dict(slip.places).items() if name not in slip.forfeits]
    if any(
        not {one, other} <= merits.keys()
        or (place < other_place, place > other_place)
        != (merits[one] > merits[other], merits[one] < merits[other])
        for (one, place), (other, other_place) in combinations(placed, 2)
    ):
        advice = (
            'If it gives the finishing order, rename it "place"; if not, remove it.'
            if columns.doubtful is columns.place
            else "Mend the one that is wrong: here the scores go in the order of the names. "
            "If the lower score did win, type this table's result with --place."
        )
        raise BadInput(f"the column {columns.doubtful} does not follow from this table's scores. {advice}")
    return slip._replace(places=[])
