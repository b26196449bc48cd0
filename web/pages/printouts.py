"""Pages made for paper, A4 or Letter, in the tournament's language. Each shows the log's head."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import nullcontext
from itertools import groupby
from typing import Any, NamedTuple

from ...api.backstage import Backstage
from ...domain.address import read_address
from ...domain.errors import BadInput, quote
from ...domain.names import filing_key, same_key
from ...infra.plugins import find_game
from ...projections.people_shapes import SeasonRow
from ...projections.reports.slips import Slip
from ...projections.shapes import SideRow, Standing, Status, TableRow, separate_lists, tiebreaks_shown
from .bracket_pages import pieces_of
from .race_chart import race_drawing
from .rendering import render
from .wrapping import width_of, wrapped

PARTS = ("tables", "names", "cards", "slips")
LINES_ON_CARDS, ROUNDS_ON_A_CARD = 5000, 12
"""The cards leave out some rounds if they would have more lines than this in all, and more rounds each."""
ROOM_FOR_FIGURES = 6
"""How many narrow columns fit beside a name, after the place, the points, the score and the rounds played."""
MEASURES_A_LIST = 5
SLIP_WIDTH, SLIP_COLUMN = 46, 3.8
"""In ems: a slip less its hands' numbers, and a column that belongs to no side."""


class Place(NamedTuple):
    """One person in one round. A team whose members were not named has all its seats in one place."""

    name: str
    seats: list[int]
    row: TableRow

    @property
    def side(self) -> SideRow:
        return next(side for side in self.row.sides if self.seats[0] in side.seats)

    @property
    def team(self) -> str | None:
        return None if self.name in self.side.entrants else self.side.entrants[0]

    @property
    def partners(self) -> list[str]:
        names = (self.row.seats[seat - 1] for seat in self.side.seats)
        return [name for name in names if name != self.name]

    @property
    def opponents(self) -> list[str]:
        names = (name for seat, name in enumerate(self.row.seats, start=1) if seat not in self.side.seats)
        return list(dict.fromkeys(names))


class PlayersCard(NamedTuple):
    name: str
    team: str | None
    places: list[Place]
    link: str | None


def paper(club: Backstage, address: str, template: str, style: str, **values: Any) -> str:
    """Return one of a tournament's printouts."""
    summary = club.summary(address)
    with club.speaking_for(summary.name):
        return render(
            template,
            ("paper.css", style),
            cup=summary,
            game=find_game(summary.game),
            title=club.title(summary.name),
            **values,
        )


def seating_page(
    club: Backstage,
    address: str,
    rows: Sequence[TableRow],
    only: str | None = None,
    url: str | None = None,
    person: str | None = None,
) -> str:
    """Return the seating by table and by name, each player's card for the evening, and the score slips.

    Given the server's `url`, cards get new links if the tournament takes scores from phones. With a
    `person`, the page is their card alone.
    """
    parts = only.lower().replace(",", " ").split() if only else ["cards"] if person else PARTS
    for part in parts:
        if part not in PARTS:
            raise BadInput(f"There is no printout named {quote(part)}. Choose from {', '.join(PARTS)}.")
    cup = read_address(address).cup
    rounds = {number: list(tables) for number, tables in groupby(rows, lambda row: row.round)}
    status = club.status(cup)
    on_cards = _rounds_on_cards(status, rounds)
    cards = _cards(club, cup, on_cards, url, person) if "cards" in parts else []
    return paper(
        club,
        cup,
        "seating.html",
        "paper/seating.css",
        parts=parts,
        rounds=rounds,
        names={number: _by_name(tables) for number, tables in rounds.items()},
        cards=cards,
        last_seated=status.round,
        last_round=status.rounds and min(status.rounds, on_cards[-1]),
        # A double knockout, the longest format whose rounds are not known, has about so many.
        open_lines=2 * len(cards).bit_length(),
        slips=[(slip, _names_fit(slip)) for slip in (club.slips(cup, rows) if "slips" in parts else ())],
    )


def _cards(club: Backstage, cup: str, rounds: range, url: str | None, only: str | None) -> list[PlayersCard]:
    # Two teams may each have a member of one name.
    places = defaultdict[tuple[str, str], list[Place]](list)
    for place in _by_name(_tables_in(club, cup, rounds)):
        places[place.name, place.team or place.name].append(place)
    people, links = club.card_people(cup, only), {}
    if url and club.status(cup).phone_scores:
        made = club.links_for_cards(cup, people, url)
        links = {(person.name, person.entrant): link for person, link in made.items()}
    # A card with a link is of use before its holder has a seat.
    holders = [(person.name, person.entrant) for person in people] if only else list(places | links)
    return [
        PlayersCard(
            name, None if entrant == name else entrant, places[name, entrant], links.get((name, entrant))
        )
        for name, entrant in sorted(holders, key=lambda holder: filing_key(holder[0]))
    ]


def _names_fit(slip: Slip) -> bool:
    """Whether each side's name can head its own columns. If not, the names are listed above them."""
    room = (SLIP_WIDTH - SLIP_COLUMN * len(slip.of_the_hand)) / len(slip.table.sides)
    names = [" & ".join(side.entrants) for side in slip.table.sides]
    return all(len(wrapped(name, room)) <= 4 and max(map(width_of, name.split())) <= room for name in names)


def _by_name(rows: Sequence[TableRow]) -> list[Place]:
    places = [
        Place(name, [seat for seat in side.seats if row.seats[seat - 1] == name], row)
        for row in rows
        for side in row.sides
        for name in dict.fromkeys(row.seats[seat - 1] for seat in side.seats)
    ]
    return sorted(places, key=lambda place: (filing_key(place.name), place.row.round))


def _rounds_on_cards(status: Status, printed: Collection[int]) -> range:
    """Return the whole evening's rounds. If they are too many, return a stretch that has those `printed`."""
    stretch = max(ROUNDS_ON_A_CARD, LINES_ON_CARDS // max(status.entrants, 1))
    first, last = min(printed, default=1), max(printed, default=1)
    last_stretch_begins = max(1, (status.rounds or status.round) - stretch + 1)
    in_play = min(max(status.round, 1), last)
    return range(min(first, last_stretch_begins), max(last + 1, in_play + stretch))


def _tables_in(club: Backstage, cup: str, rounds: range) -> list[TableRow]:
    """Return those of the rounds that are seated, and those to come where the format fixes them."""
    seated = range(rounds.start, min(rounds.stop, club.status(cup).round + 1))
    return [
        *(row for number in seated for row in club.tables(f"{cup}/r{number}")),
        *club.planned(cup, rounds),
    ]


def standings_page(
    club: Backstage,
    address: str,
    rows: Sequence[Standing],
    after_round: int | None = None,
    as_published: bool = False,
) -> str:
    """Return the standings, the race by round, any bracket, and the prize list. Final ones are signed."""
    where = read_address(address)
    after_round = after_round or where.round
    with club.speaking_for(where.cup):
        race, brackets = club.charts(where.cup, after_round=after_round, as_published=as_published)
    status = None if after_round or as_published else club.status(where.cup)
    final = status is not None and status.status == "finished"
    return paper(
        club,
        where.cup,
        "standings.html",
        "paper/standings.css",
        after_round=after_round,
        as_published=as_published,
        status=status,
        final=final,
        receipt=club.final_receipt(where.cup) if final else None,
        provisional=any(row.provisional for row in rows),
        lists=[(group, its, _measures_apart(its)) for group, its in separate_lists(rows).items()],
        race=race and race_drawing(race),
        brackets=[(bracket, list(pieces_of(bracket))) for bracket in brackets],
        # People sign the prize list, so it is never printed with amounts that may have been changed since.
        prizes=[] if after_round or as_published else club.prizes(where.cup),
    )


def standings_page_notes(
    club: Backstage, address: str, after_round: int | None, as_published: bool
) -> list[str]:
    """Tell whoever prints the final standings if they could not be signed, and why."""
    where = read_address(address)
    if after_round or where.round or as_published or club.status(where.cup).status != "finished":
        return []
    cause = club.why_unsigned()
    return [f"The page has no receipt, since the club cannot sign. {cause}"] if cause else []


def _measures_apart(rows: Sequence[Standing]) -> list[list[str]]:
    """Return the tie-breaks in lists of their own, if they would squeeze the names out of the standings."""
    measures = tiebreaks_shown(rows)
    widths = [
        len({row.stage for row in rows}) > 1,
        len({row.group for row in rows}) > 1,
        any(row.time_outs for row in rows),
        any(row.prize for row in rows),
        3 * any(row.mean is not None for row in rows),
        # A tie-break's heading is half as wide again as the others.
        1.5 * len(measures),
    ]
    if sum(widths) <= ROOM_FOR_FIGURES:
        return []
    return [measures[first : first + MEASURES_A_LIST] for first in range(0, len(measures), MEASURES_A_LIST)]


def season_page(
    club: Backstage,
    name: str,
    rows: Sequence[SeasonRow],
    rank_by: str = "score",
    best: int | None = None,
    leave_out: Sequence[str] = (),
) -> str:
    """Return a season's ranking, in its tournaments' language if they share one."""
    # The rows were refused if a damaged tournament could be one of this season's.
    listed = sorted(
        club.list(leave_out=[*leave_out, *club.damaged()]), key=lambda row: row.name, reverse=True
    )
    finished = (row for row in listed if row.status == "finished")
    # A tournament that was imported under a second name counts once, under the first in the alphabet.
    once_each = {row.id: row for row in finished if same_key(row.season or "") == same_key(name)}
    counted = sorted(once_each.values(), key=lambda row: (row.date, row.name))
    share_a_language = len({club.language(row.name) for row in counted}) == 1
    with club.speaking_for(counted[0].name) if share_a_language else nullcontext():
        return render(
            "season.html",
            ("paper.css",),
            title=counted[0].season if counted else name,
            rows=rows,
            rank_by=rank_by,
            best=best,
            left_out=leave_out,
            tournaments=[(row, club.title(row.name)) for row in counted],
        )
