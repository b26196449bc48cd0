"""What is kept up from event to event is what a fresh look at the log gives, whatever the director does."""

from contextlib import suppress
from random import Random

import pytest

import croupier
from croupier.domain.tournament.meetings import History
from croupier.tournaments.ranking.outings import Scorer
from croupier.tournaments.rules.standings import standings
from croupier.tournaments.streams import open_tournament, read_tournament
from support.director import Director
from support.kinds import BLACKJACK, EVENTS
from support.stores import read_models

SUMS = ["sonneborn-berger", "cumulative", "best-round", "wins", "games", "margin"]
LEAGUE = BLACKJACK | {"table_size": 2, "tiebreaks": ["head-to-head", *SUMS]}
SWISS = LEAGUE | {"rounds": 8, "tiebreaks": ["buchholz-median", "buchholz-cut", *LEAGUE["tiebreaks"]]}
KINDS = {
    "swiss": SWISS | {"format": "swiss"},
    "swiss at large tables": SWISS | {"format": "swiss", "table_size": "3-4"},
    "rotation": SWISS | {"table_size": "2-3", "rank_by": "points"},
    "round-robin": LEAGUE | {"format": "round-robin", "cycles": 2},
}
MENDING = ("correct", "rule", "withdraw", "forfeit", "come_back", "enter_late", "unseat", "reseat", "change")


def check_the_running_totals(club):
    kept = open_tournament(club._log, "cup").tournament
    fresh = read_tournament(None, club._log.entries("cup")).tournament
    for upto in (None, 2):
        for ours, theirs in zip(standings(kept, upto), standings(fresh, upto), strict=True):
            assert ours._replace(league=None) == theirs._replace(league=None)
            assert ours.league.records[ours.entrant] == theirs.league.records[ours.entrant]
    assert vars(kept.history) == vars(History(fixture.playing_sides for fixture in kept.matches()))


def check_each_total_is_its_parts(club):
    for placing in standings(open_tournament(club._log, "cup").tournament):
        league, entrant = placing.league, placing.entrant
        outings = league.ledger.outings(entrant)
        for measure in {"points", "score", *placing.tiebreaks} - {"head-to-head", "lot"}:
            parts = [part for part in league.measures.parts(measure, entrant, outings) if part is not None]
            whole = max(parts, default=None) if measure == "best-round" else sum(parts)
            assert league.measures.value(measure, entrant) == whole, measure


def check_the_read_models(club, store):
    kept_up = read_models(store)
    club.rebuild()
    assert read_models(store) == kept_up


@pytest.mark.parametrize("dealing", ["real cards", "duplicate"])
@pytest.mark.parametrize("kind", KINDS)
def test_running_totals_survive_corrections_rulings_and_withdrawals(
    club, tmp_path, monkeypatch, kind, dealing
):
    chance = Random(f"{kind} {dealing}")
    monkeypatch.setattr("secrets.token_bytes", chance.randbytes)
    monkeypatch.setitem(EVENTS, kind, (5, 8, KINDS[kind]))
    director = Director(club, chance, kind, dealing)
    for step in range(60):
        with suppress(croupier.Refused, croupier.BadInput):
            getattr(director, chance.choice(MENDING) if step % 4 == 3 else "carry_on")()
        check_the_running_totals(club)
        if step % 10 == 9:
            check_each_total_is_its_parts(club)
            check_the_read_models(club, tmp_path / "croupier.db")
    assert len(open_tournament(club._log, "cup").tournament.rounds) > 1


def test_a_swiss_scores_each_round_once_however_long_it_is(club, monkeypatch):
    scored, outings = [], Scorer.outings
    monkeypatch.setattr(
        Scorer, "outings", lambda self, each: scored.append(each.number) or outings(self, each)
    )
    club.new("cup", seed=1, **KINDS["swiss"])
    club.enter("cup", bots=5, bot="basic")
    assert club.run("cup").finished
    assert scored == list(range(1, 9))
