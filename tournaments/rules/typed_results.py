"""Whether a typed result could be true (TN-7, TN-8, TN-29)."""

from collections.abc import Collection, Sequence

from ...domain.engine.match import Scoring
from ...domain.engine.moves import MOST_DIGITS
from ...domain.errors import Refused
from ...domain.language import tr
from ...domain.table.results import EntrantId, Result
from ...domain.tournament.rounds import Fixture, ranked
from ...domain.tournament.tournament import Tournament
from ...infra.plugins import find_game
from .first_event import options_at

TOO_FEW = "Too few appeared for the table to play, so it has no scores; give only the forfeit"


def side_name(tournament: Tournament, fixture: Fixture, side: int) -> str:
    return " & ".join(tournament.names(fixture.sides[side]))


def scoring_at(fixture: Fixture) -> Scoring:
    return find_game(fixture.settings.game).scoring(options_at(fixture))


def plays_on(tournament: Tournament, fixture: Fixture, absent: Collection[EntrantId]) -> bool:
    """Whether enough remain for a table to play. A side of rotating partners cannot play short."""
    remaining = len(fixture.entrants) - len(absent)
    whole_sides = all(len(side) == 1 for side in fixture.sides) or not absent
    return whole_sides and remaining >= tournament.rules_of(fixture.stage).min_table


def not_played(fixture: Fixture, absent: Collection[EntrantId]) -> Result:
    return Result(places=(0,) * len(fixture.sides), absent=tuple(sorted(absent)))


def games_won(by_game: Sequence[Sequence[int]]) -> tuple[int, ...]:
    games = list(zip(*(own or [0] * max(map(len, by_game)) for own in by_game), strict=True))
    return tuple(
        sum(game.count(max(game)) == 1 and game[side] == max(game) for game in games)
        for side in range(len(by_game))
    )


def check_typed(tournament: Tournament, fixture: Fixture, result: Result) -> None:
    if list(result.absent) != sorted(set(result.absent).intersection(fixture.entrants)):
        raise Refused("The result does not name the sides at the table", "TN-8")
    played = [bool(place) for place in result.places]
    enough = plays_on(tournament, fixture, result.absent) and not fixture.seating.playoff_for
    if not any(played):
        if enough or not result.absent or result != not_played(fixture, result.absent):
            raise Refused("A table goes unplayed only if too few appear, and then it has no scores", "TN-29")
        return
    if not enough:
        raise Refused(TOO_FEW, "TN-29")
    _check_who_played(fixture, result, played)
    _check_figures(result, played, tournament.rules_of(fixture.stage).rank_by)
    if result.places != ranked(_merits(result), result.left, played):
        raise Refused("The places do not follow from the scores", "TN-7")
    if result.scores is not None:
        by_side = result.games or [(score,) for score in result.scores]
        present = [own for own, did in zip(by_side, played, strict=True) if did]
        _check_games(scoring_at(fixture), list(zip(*present, strict=True)), result)
    if result.stated:
        _check_stated(scoring_at(fixture), result)


def _check_who_played(fixture: Fixture, result: Result, played: list[bool]) -> None:
    if played != [not set(side) & set(result.absent) for side in fixture.sides]:
        raise Refused("Only a side that did not appear has no place", "TN-29")
    if list(result.left) != sorted({side for side in result.left if played[side] and result.scores}):
        raise Refused("Only a side with a score can have left in mid-match", "TN-29")


def _check_figures(result: Result, played: list[bool], rank_by: str) -> None:
    from_play = result.precedence or result.by_deal or result.time_outs or result.idle or result.gave_up
    if from_play or (result.games_won and not result.games):
        raise Refused("The result holds figures that only play at the table gives", "TN-7")
    if result.scores and any(score and not did for score, did in zip(result.scores, played, strict=True)):
        raise Refused("A side that did not appear has no score", "TN-29")
    if result.scores is None and not result.stated:
        raise Refused("A result with no scores states its places", "TN-7")
    if result.scores is None and rank_by == "score":
        raise Refused("This stage ranks by score, so places alone will not do", "TN-7")
    totals = tuple(map(sum, result.games))
    if result.games and (result.scores, result.games_won) != (totals, games_won(result.games)):
        raise Refused("The games do not add up to the result", "TN-7")


def _merits(result: Result) -> list[tuple[int, ...]]:
    """Return what places each side, where more is better."""
    if result.stated:
        return [(-place,) for place in result.places]
    return [(merit,) for merit in result.games_won or result.scores or ()]


def _check_stated(scoring: Scoring, result: Result) -> None:
    """Refuse stated places that contradict the scores, in a game whose scores stop at the target.

    Only one side can get there, and that side has won.
    """
    if scoring.target is None or scoring.most != scoring.target:
        return
    if scoring.games_to_win > 1:
        merits, needed = result.games_won, scoring.games_to_win
    else:
        merits, needed = result.scores or (), scoring.target
    winners = [side for side, merit in enumerate(merits) if merit >= needed and side not in result.left]
    if result.places.count(1) > 1 and (winners or not (result.on_time or result.left)):
        raise Refused("A match of this game that is played out cannot be drawn", "TN-7")
    if any(result.places[side] != 1 for side in winners):
        feat = f"won {needed} games" if scoring.games_to_win > 1 else f"reached {needed}"
        raise Refused(f"The side that {feat} has won, so it must be placed first", "TN-7")


def _check_games(scoring: Scoring, games: Sequence[Sequence[int]], result: Result) -> None:
    cut_short, several = result.on_time or bool(result.left), len(games) > 1
    # One score for a best-of match is a total, which may pass what one game allows.
    most = scoring.most if scoring.games_to_win == 1 or several else None
    for number, scores in enumerate(games, start=1):
        in_game = " " + tr("in game {number}", number=number) if several else ""
        for score in scores:
            _check_score(score, scoring.least, most, in_game)
        _check_ending(scoring, scores, in_game, unfinished=cut_short and number == len(games))
    if several and scoring.games_to_win == 1:
        raise Refused(tr("This match is one game, so give one score for each side"), "TN-7")
    if scoring.games_to_win > 1 and not cut_short and (several or not result.stated):
        _check_best_of(scoring.games_to_win, games, result)


def _check_score(score: int, least: int | None, most: int | None, in_game: str) -> None:
    shown = f"{score}{in_game}"
    if abs(score) >= 10**MOST_DIGITS or (least is not None and score < least):
        raise Refused(tr("A score of {score} is not possible in this game", score=shown), "TN-7")
    if most is not None and score > most:
        raise Refused(
            tr("A score stops at {most}, so {score} is not possible", most=most, score=shown), "TN-7"
        )


def _check_ending(scoring: Scoring, scores: Sequence[int], in_game: str, unfinished: bool) -> None:
    """Refuse scores on which one game could not have ended."""
    if scoring.zero_sum and sum(scores) != 0:
        raise Refused(
            tr("The chips must add up to 0, and these add up to {total}", total=sum(scores)), "TN-8"
        )
    if (target := scoring.target) is None:
        return
    if max(scores) < target and not unfinished:
        raise Refused(
            tr("Nobody reached {target}", target=target) + in_game, "TN-8", "if time ran out, add --on-time"
        )
    if scoring.most == target and scores.count(target) > 1:
        raise Refused(tr("Only one side can reach {target}", target=target) + in_game, "TN-8")


def _check_best_of(to_win: int, games: Sequence[Sequence[int]], result: Result) -> None:
    """Refuse a match that stops short of its deciding game, or goes on after it."""
    before_the_last = games_won(list(zip(*games[:-1], strict=True))) if len(games) > 1 else (0,)
    if max(result.games_won, default=1) != to_win or max(before_the_last) >= to_win:
        raise Refused(
            tr("The match ends when a side has won {games} games", games=to_win),
            "TN-7",
            "give each, as in Ann=30/5/30",
        )
