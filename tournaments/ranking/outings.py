"""What each round gave each entrant (TN-9, TN-10, TN-28)."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import Literal, NamedTuple

from ...domain.table.results import EntrantId, Result
from ...domain.tournament.rounds import Fixture, Round, seated_at
from ...infra.plugins import find_game
from ..section import Section
from .duplicate import against_the_field

Kind = Literal["played", "bye", "forfeit-win", "forfeit-loss", "excused", "absent", "free"]

ZERO = Fraction(0)
VOLUNTARY = ("forfeit-loss", "excused", "absent")


class Outing(NamedTuple):
    """One entrant's round."""

    round: int
    kind: Kind
    points: Fraction = ZERO
    score: int = 0
    margin: Fraction = ZERO
    won: bool = False
    games: int = 0
    against: tuple[tuple[EntrantId, Fraction], ...] = ()
    """Each opponent, with the comparison of TN-9."""
    fixture: Fixture | None = None
    place: int = 0


class Scorer:
    """Scores a section's rounds by its rules. The matches of the `annulled` count as free rounds."""

    def __init__(self, section: Section, annulled: set[EntrantId]) -> None:
        self.section = section
        rules, tournament = section.rules, section.tournament
        self.win, self.draw, self.loss = map(Fraction, (rules.win, rules.draw, rules.loss))
        game = find_game(tournament.settings.game)
        seats = tournament.settings.seats_for(rules.max_table)
        self.chips = game.scoring(rules.table_options(game, seats, {})).chips
        self.annulled = annulled
        self._points: dict[tuple[int, ...], Sequence[Fraction]] = {}

    def outings(self, round_: Round) -> Iterator[tuple[EntrantId, Outing]]:
        unplayed = cache(lambda kind: self._unplayed(round_, kind))
        compared = against_the_field(self.section.tournament, round_)
        for fixture in self.section.fixtures(round_):
            if self.annulled.intersection(fixture.entrants):
                yield from ((entrant, unplayed("free")) for entrant in fixture.entrants)
            elif result := compared.get(fixture) or fixture.result:
                for entrant, outing in self._played(fixture, result):
                    if self.chips and result.gave_up and fixture.side_of(entrant) in result.gave_up:
                        # Or a player could resign to keep a lucky start, or win by the default moves.
                        yield entrant, outing._replace(score=min(outing.score, unplayed("absent").score))
                    else:
                        yield entrant, outing
                for entrant, kind, against in self._forfeits(fixture, result):
                    yield entrant, unplayed(kind)._replace(against=against, fixture=fixture)
        if not self.section.rules.eliminates:
            seated = seated_at(self.section.fixtures(round_))
            for entrant in self.section.order:
                if entrant in round_.sit_outs or entrant not in seated:
                    yield entrant, unplayed(round_.sit_outs.get(entrant, "absent"))

    def _played(self, fixture: Fixture, result: Result) -> Iterator[tuple[EntrantId, Outing]]:
        sides = [side for side, place in enumerate(result.places) if place]
        places = tuple(result.places[side] for side in sides)
        scores = result.scores or (0,) * len(result.places)
        total, others = sum(scores[side] for side in sides), len(sides) - 1
        if places not in self._points:
            self._points[places] = self._points_by_place(places)
        for side, place, points in zip(sides, places, self._points[places], strict=True):
            against = tuple(
                (opponent, self._compare(place, its_place))
                for other, its_place in zip(sides, places, strict=True)
                if other != side
                for opponent in fixture.sides[other]
            )
            won = place == 1 and places.count(1) == 1
            if result.games_won:
                games = 2 * result.games_won[side] - sum(result.games_won)
            else:
                games = 1 if won else -(place > 1)
            margin = Fraction(scores[side] * len(sides) - total, others) if others else Fraction(scores[side])
            outing = Outing(
                fixture.round, "played", points, scores[side], margin, won, games, against, fixture, place
            )
            yield from ((entrant, outing) for entrant in fixture.sides[side])

    def _forfeits(
        self, fixture: Fixture, result: Result
    ) -> Iterator[tuple[EntrantId, Kind, tuple[tuple[EntrantId, Fraction], ...]]]:
        idle = [side for side, place in zip(fixture.sides, result.places, strict=False) if not place]
        for side in (*idle, *((entrant,) for entrant in fixture.seating.absent)):
            for entrant in side:
                missing = entrant in result.absent or entrant in fixture.seating.absent
                against = tuple(
                    (e, self.loss if missing else self.win) for e in fixture.entrants if e not in side
                )
                yield entrant, "forfeit-loss" if missing else "forfeit-win", against

    def _compare(self, place: int, other: int) -> Fraction:
        return self.win if place < other else self.draw if place == other else self.loss

    def _points_by_place(self, places: tuple[int, ...]) -> Sequence[Fraction]:
        # A table that a forfeit left short takes the first places of the next longer list.
        listed = next((p for p in self.section.rules.place_points if len(p) >= len(places)), None)
        if listed:
            covered = [listed[place - 1 : place - 1 + places.count(place)] for place in places]
            return [sum(map(Fraction, points), ZERO) / len(points) for points in covered]
        if len(places) == 1:
            return [self.win]
        sums = [sum((self._compare(own, other) for other in places), -self.draw) for own in places]
        return [total / (len(places) - 1) for total in sums]

    def _unplayed(self, round_: Round, kind: Kind) -> Outing:
        rules = self.section.rules
        if kind == "free":
            return Outing(round_.number, kind)
        if kind in VOLUNTARY and not (kind == "excused" and rules.rank_by == "score"):
            score = min(0, round_.scores.lowest) if self.chips else 0
        elif isinstance(rules.bye_score, int):
            score = rules.bye_score
        else:
            score = round_.scores.mean if rules.bye_score == "par" else round_.scores.winners_mean
        points = self.worth(kind)
        won = kind == "forfeit-win" or (kind == "bye" and points == self.win)
        return Outing(round_.number, kind, points, score, won=won)

    def worth(self, kind: Kind) -> Fraction:
        """Return the points for a round that was not played."""
        rules = self.section.rules
        worth = {
            "bye": rules.bye,
            "forfeit-win": rules.win,
            "forfeit-loss": rules.forfeit,
            "excused": rules.draw,
        }
        return Fraction(worth.get(kind, 0))
