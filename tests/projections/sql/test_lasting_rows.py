"""The rows of earlier rounds are left alone as play goes on, and are still those that a rebuild gives."""

import pytest

from croupier.projections import rows
from support import open_club
from support.stores import play_out, read_models, real_cards

SCORES = {"A": 50, "B": 40, "C": 30, "D": 20, "E": 10}


def correct(club, table):
    row = club.tables(table)[0]
    club.result(table, dict(zip(row.seats, (1, 99), strict=True)), correct=True, reason="misread")


@pytest.mark.parametrize(
    ("command", "written_again"),
    [
        (lambda club: club.pair("cup"), {4}),
        (lambda club: correct(club, "cup/r2/t1"), {2, 3}),
        (lambda club: club.rename("cup", "A", "Ann"), {1, 2, 3}),
    ],
    ids=["pair", "correct", "rename"],
)
def test_only_the_rounds_from_the_first_that_changed_are_written_again(
    tmp_path, monkeypatch, command, written_again
):
    store, written, round_rows = tmp_path / "club.db", set(), rows.round_rows

    def watched(tournament, rounds):
        written.update(each.number for each in rounds)
        return round_rows(tournament, rounds)

    with open_club(store) as club:
        real_cards(club, SCORES, rounds=4)
        for _ in range(3):
            club.pair("cup")
            play_out(club, SCORES.get)
        with monkeypatch.context() as patch:
            patch.setattr(rows, "round_rows", watched)
            command(club)
        assert written == written_again
        kept_up = read_models(store)
        club.rebuild()
        assert read_models(store) == kept_up
