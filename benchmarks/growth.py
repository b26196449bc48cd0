"""The desk's commands at ten times the size: processor time and peak memory, with start-up left out."""

import os
import shutil
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from itertools import product
from pathlib import Path
from random import Random

from measuring import report

import croupier
from croupier.cli.app import app

MOST_TIME, MOST_MEMORY = 15, 10
TRUCO = {"game": "truco"}
THREES = {"game": "pinochle-cutthroat", "options": {"hands": 4}}
FOURS = {"game": "pinochle-partnership", "options": {"hands": 4}}
FORMATS = {
    "a rotation of twos": TRUCO | {"rounds": 3},
    "a rotation of partners": FOURS | {"rounds": 3},
    "a Swiss of twos": TRUCO | {"format": "swiss"},
    "a Swiss of threes": THREES | {"format": "swiss"},
    "a progressive": FOURS | {"format": "progressive", "rounds": 3},
    "a carousel": TRUCO | {"format": "carousel"},
    "a knockout": TRUCO | {"format": "knockout"},
    "a double knockout": TRUCO | {"format": "double-knockout"},
    "heats": THREES | {"format": "knockout"},
}
ONE_HAND = {"game": "blackjack", "options": {"hands": 1}}
"""The least that a table can play, so that the tournament's own work shows."""
TIEBREAKS = ["head-to-head", "buchholz-median", "sonneborn-berger", "cumulative"]
LEAGUES = {
    "a Swiss of twos": ONE_HAND | {"format": "swiss", "table_size": 2},
    "a Swiss of threes": ONE_HAND | {"format": "swiss", "table_size": 3, "tiebreaks": TIEBREAKS},
    "a rotation": ONE_HAND | {"format": "rotation", "table_size": 3},
    "a progressive": ONE_HAND | {"format": "progressive", "table_size": 3},
    "a round-robin": ONE_HAND | {"format": "round-robin", "table_size": 2},
    "a duplicate Swiss": {
        "game": "blackjack",
        "format": "swiss",
        "table_size": 2,
        "duplicate": "rotate",
        "deals": 1,
    },
}


def names(count: int) -> list[str]:
    """Different people, many of whom share a first name."""
    chance, syllables = Random(1), list(map("".join, product("bdfglmnprstv", "aeiou")))
    surnames = chance.sample(list(map("".join, product(syllables, repeat=3))), count)
    first = ["".join(chance.choices(syllables, k=2)) for _ in range(200)]
    return [f"{chance.choice(first)} {surname}".title() for surname in surnames]


class Event:
    """A store with one tournament, and the files that its director would load."""

    def __init__(self, folder: str, entrants: int, settings: dict) -> None:
        self.folder = Path(tempfile.mkdtemp(dir=folder))
        self.store, self.names = self.folder / "club.db", names(entrants)
        self._is_truco = settings["game"] == "truco"
        self.roster = self._spreadsheet("name", self.names)
        with croupier.open(self.store) as club:
            club.new("cup", real_cards=True, seed="1", **settings)

    def entered(self, one_club: float = 0) -> "Event":
        with croupier.open(self.store) as club:
            club.enter("cup", file=self.roster)
            if one_club:
                club.keep_apart("cup", *Random(1).sample(self.names, int(one_club * len(self.names))))
        return self

    def seated(self) -> "Event":
        with croupier.open(self.store) as club:
            self._tables = [row for row in club.pair("cup").tables if row.table]
        return self

    def played(self, rounds: int) -> "Event":
        for _ in range(rounds):
            with croupier.open(self.seated().store) as club:
                club.result("cup", file=self.results())
        return self

    def results(self, written: Callable[[str], str] = str) -> Path:
        chance, lines = Random(self._tables[0].round), []
        for row in self._tables:
            scores = [30, chance.randrange(30)] if self._is_truco else chance.sample(range(300, 1400, 10), 4)
            for side, score in zip(chance.sample(row.sides, len(row.sides)), scores, strict=False):
                lines.append(f"{row.address},{written(side.entrants[0])},{score}")
        return self._spreadsheet("table,name,score", lines)

    def _spreadsheet(self, header: str, lines: list[str]) -> Path:
        path = self.folder / f"{header}.csv"
        path.write_text("\n".join([header, *lines]), encoding="utf-8")
        return path

    def seconds(self, words: list[object], status: int) -> float:
        """The processor time of a command, on a copy of the store."""
        copy = shutil.copy(self.store, self.folder / "copy.db")
        began = time.process_time()
        with (
            Path(os.devnull).open("w", encoding="utf-8") as nowhere,
            redirect_stdout(nowhere),
            redirect_stderr(nowhere),
        ):
            ended = app([*map(str, words), "--db", str(copy)], standalone_mode=False)
        if (ended or 0) != status:
            raise RuntimeError(f"{words} exited with {ended}")
        return time.process_time() - began

    def megabytes(self, words: list[object], status: int) -> float:
        """The most that Python holds at once for a command."""
        tracemalloc.start()
        try:
            self.seconds(words, status)
            return tracemalloc.get_traced_memory()[1] / 1e6
        finally:
            tracemalloc.stop()


def compare(what: str, events: list[Event], words: Callable[[Event], list[object]], status: int = 0) -> None:
    small, large = events
    # The first run pays for the imports.
    small.seconds(words(small), status)
    what = f"{what}, {len(large.names):,} beside {len(small.names):,}"
    for cost, unit, most in (Event.seconds, "s", MOST_TIME), (Event.megabytes, "MB", MOST_MEMORY):
        report(what, cost(large, words(large), status), cost(small, words(small), status), unit, most=most)


def typed(text: str) -> Callable[[Event], list[object]]:
    return lambda event: [word.format(folder=event.folder) for word in text.split()]


def both(folder: str, settings: dict, small: int = 500) -> list[Event]:
    return [Event(folder, entrants, settings) for entrants in (small, 10 * small)]


def surname(name: str) -> str:
    return name.split()[1]


def the_desk(folder: str) -> None:
    events = both(folder, TRUCO | {"format": "swiss", "rounds": 1})
    compare("enter --file", events, lambda event: ["enter", "cup", "--file", event.roster])
    events = [event.entered() for event in events]
    compare("check-in", events, lambda event: ["check-in", "cup", *event.names])
    compare("check-in by surname", events, lambda event: ["check-in", "cup", *map(surname, event.names)])
    events = [event.seated() for event in events]
    for how, written, status in (
        ("in full", str, 0),
        ("by surname", surname, 0),
        ("misspelt", "{}x".format, 2),
    ):
        files = {event: event.results(written) for event in events}
        compare(
            f"result --file, {how}",
            events,
            lambda e, files=files: ["result", "cup", "--file", files[e]],
            status,
        )
    for event in events:
        with croupier.open(event.store) as club:
            club.result("cup", file=event.results())
    for command in "standings", "status", "tables", "finish", "verify":
        compare(command, events, typed(f"{command} cup"))
    compare("standings --html", events, typed("standings cup --html {folder}/page.html --force"))


def the_formats(folder: str) -> None:
    for name, settings in FORMATS.items():
        for one_club, who in (0, ""), (0.6, " with 60% from one club"):
            events = [event.entered(one_club) for event in both(folder, settings)]
            compare(f"round 1 of {name}{who}", events, typed("pair cup"))
            compare(f"round 3 of {name}{who}", [event.played(2) for event in events], typed("pair cup"))


def groups(folder: str) -> None:
    for one_club, who in (0, ""), (0.6, " with 60% from one club"):
        events = []
        for count in 100, 1000:
            stages = [{"format": "round-robin", "groups": count, "qualify": 2}, {"format": "knockout"}]
            events.append(Event(folder, 4 * count, TRUCO | {"stages": stages}).entered(one_club).played(2))
        compare(f"round 3 of groups of four{who}", events, typed("pair cup"))
        compare(f"the knockout after them{who}", [event.played(1) for event in events], typed("pair cup"))


def long_schedules(folder: str) -> None:
    events = [event.entered() for event in both(folder, TRUCO | {"rounds": 3}, small=2000)]
    compare("round 1 of a rotation of twos", events, typed("pair cup"))
    for name, game in ("twos", TRUCO), ("threes", THREES):
        events = [Event(folder, 300, game | {"rounds": rounds}).entered() for rounds in (1000, 10_000)]
        compare(f"round 1 of 10,000 beside 1,000, in {name}", events, typed("pair cup"))
    events = [event.entered().seated() for event in both(folder, TRUCO | {"format": "round-robin"})]
    compare("a round-robin's printouts", events, typed("tables cup/r1 --html {folder}/page.html --force"))
    compare("its plan of round 2", events, typed("tables cup/r2 --plan"))
    compare("refusing its whole plan", events, typed("tables cup --plan"), status=1)


def league_seconds(folder: str, settings: dict, rounds: int) -> dict[str, float]:
    """The processor time to play a league of eleven bots, to verify it and to rebuild it."""
    store, took = Path(tempfile.mkdtemp(dir=folder)) / "club.db", {}
    length = {"cycles": rounds // 10} if settings["format"] == "round-robin" else {"rounds": rounds}
    with croupier.open(store) as club:
        club.new("cup", seed="1", **settings, **length)
        club.enter("cup", bots=11, bot="random")
    commands = {
        "run": lambda club: club.run("cup", workers=1),
        "verify": lambda club: club.verify(workers=1),
        "rebuild": lambda club: club.rebuild(),
    }
    for name, command in commands.items():
        began = time.process_time()
        with croupier.open(store) as club:
            command(club)
        took[name] = time.process_time() - began
    return took


def long_leagues(folder: str) -> None:
    for name, settings in LEAGUES.items():
        # The first pays for the imports.
        _, short, long = (league_seconds(folder, settings, rounds) for rounds in (10, 40, 400))
        for command, took in long.items():
            report(f"{command} of {name}, 400 rounds beside 40", took, short[command], "s", most=MOST_TIME)


def measure(folder: str) -> None:
    for part in the_desk, the_formats, groups, long_schedules, long_leagues:
        part(folder)
