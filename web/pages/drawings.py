"""Where each line and box goes in the race chart and the bracket. The templates turn these into SVG."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from ...projections.reports.charts import Bracket, BracketMatch, Race

MOST_RUNNERS = 24
COLOURED = 6
BOX_WIDTH, BOX_HEIGHT, COLUMN, ROW = 170, 44, 200, 58
MATCHES_A_PAGE = 16


class Runner(NamedTuple):
    name: str
    points: list[tuple[int, int]]
    colour: int | None


class RaceDrawing(NamedTuple):
    width: int
    height: int
    rounds: list[tuple[int, int]]
    places: list[tuple[int, int]]
    runners: list[Runner]


def race_drawing(race: Race) -> RaceDrawing | None:
    """A line for each of the leaders, through their place after each round."""
    if len(race.rounds) < 2:
        return None
    shown = list(race.positions.items())[:MOST_RUNNERS]
    xs = [40 + 460 * index // (len(race.rounds) - 1) for index in range(len(race.rounds))]
    lowest = max(place for _, places in shown for place in places if place) if shown else 1

    def y(place: int) -> int:
        # Places below the last one shown are squeezed, so that a large field still fits the page.
        below = max(0, place - len(shown)) / max(1, lowest - len(shown))
        return round(16 + 20 * min(place, len(shown)) + min(60, 20 * (lowest - len(shown))) * below)

    runners = [
        Runner(
            name,
            [(x, y(place)) for x, place in zip(xs, places, strict=True) if place],
            line if line < COLOURED else None,
        )
        for line, (name, places) in enumerate(shown)
    ]
    marks = [(place, y(place)) for place in dict.fromkeys((*range(1, len(shown) + 1), lowest))]
    return RaceDrawing(700, y(lowest) + 14, list(zip(race.rounds, xs, strict=True)), marks, runners[::-1])


class Box(NamedTuple):
    x: int
    y: int
    match: BracketMatch


class BracketDrawing(NamedTuple):
    title: str
    width: int
    height: int
    headings: list[tuple[int, str]]
    boxes: list[Box]
    links: list[str]


def bracket_drawings(bracket: Bracket) -> Iterator[BracketDrawing]:
    """The upper bracket with the final, and then any lower one. A large bracket is cut into pages."""
    columns = [list(matches) for _, matches in groupby(bracket.matches, lambda match: match.heading)]
    lower = [column for column in columns if column[0].slot.startswith("L")]
    third = [column for column in columns if column[0].slot.startswith("third")]
    upper = [column for column in columns if column not in lower and column not in third]
    yield from _paged(bracket.title, upper)
    yield from _paged(f"{bracket.title}: lower bracket", lower)
    yield from _paged("", third)


def _paged(title: str, columns: list[list[BracketMatch]]) -> Iterator[BracketDrawing]:
    pages = len(columns[0]) // MATCHES_A_PAGE if columns else 0
    if pages > 1:
        early = [column for column in columns if len(column) >= pages]
        for page in range(pages):
            part = [
                column[page * len(column) // pages : (page + 1) * len(column) // pages] for column in early
            ]
            yield _drawn(f"{title}, part {page + 1} of {pages}", part)
        yield from _paged(title, columns[len(early) :])
    elif columns:
        yield _drawn(title, columns)


def _drawn(title: str, columns: list[list[BracketMatch]]) -> BracketDrawing:
    height = ROW * len(columns[0])
    placed = [
        [
            Box(COLUMN * index, 24 + height * (2 * row + 1) // (2 * len(column)) - BOX_HEIGHT // 2, match)
            for row, match in enumerate(column)
        ]
        for index, column in enumerate(columns)
    ]
    links = []
    for earlier, later in pairwise(placed):
        for row, box in enumerate(earlier):
            to = later[row * len(later) // len(earlier)]
            middle = BOX_HEIGHT // 2
            links.append(
                f"M{box.x + BOX_WIDTH} {box.y + middle}h{(COLUMN - BOX_WIDTH) // 2}V{to.y + middle}H{to.x}"
            )
    headings = [(COLUMN * index, column[0].heading) for index, column in enumerate(columns)]
    return BracketDrawing(
        title,
        COLUMN * (len(columns) - 1) + BOX_WIDTH + 2,
        height + 26,
        headings,
        [box for column in placed for box in column],
        links,
    )
