"""SQL on the read models gives the present state, in a store and in its backup."""

from croupier.projections.sql import keeping_up
from support import open_club
from support.commands import wait_for
from support.serving import Server
from support.stores import finished_night, leave_read_models_behind, real_cards, sql, still_out, winner


def finished_tables(store):
    return sql(store, "SELECT COUNT(*) FROM tables WHERE status = 'finished'")[0][0]


def test_each_command_brings_them_up_to_date(store, terminal):
    terminal(f"new cup --game pinochle-two-handed --real-cards -o hands=4 --db {store}")
    assert sql(store, "SELECT name FROM tournaments") == [("cup",)]
    terminal(*(f"{line} --db {store}" for line in ("enter cup A B", "pair cup", "result cup/r1/t1 A=1 B=9")))
    assert winner(store) == "B"
    with open_club(store) as club:
        club.penalty("cup", "B", reason="late", score=-20, points=-5)
        assert winner(store) == "A"


def test_a_backup_has_the_present_winner_though_its_source_lags(store):
    with open_club(store) as club:
        finished_night(club, scores={"A": 9, "B": 1})
        leave_read_models_behind(store, lambda: club.penalty("cup", "A", reason="late", score=-20, points=-5))
        club.backup("copy.db")
        assert (winner(store), winner("copy.db")) == ("A", "B")


def test_a_server_takes_in_what_others_left_behind(store):
    with open_club(store) as club:
        finished_night(club, scores={"A": 9, "B": 1})
        leave_read_models_behind(store, lambda: club.penalty("cup", "A", reason="late", score=-20, points=-5))
    with Server(store):
        wait_for(lambda: winner(store) == "B")


def test_results_in_a_large_round_wait_for_the_close_and_in_a_very_large_one_for_its_end(store, monkeypatch):
    def type_a_result(club):
        row = still_out(club)[0]
        club.result(row.address, dict(zip(row.seats, (9, 1), strict=True)))

    monkeypatch.setattr(keeping_up, "MOST_TABLES_AT_ONCE", 2)
    with open_club(store) as club:
        real_cards(club, "ABCDEF")
        club.pair("cup")
        type_a_result(club)
        assert finished_tables(store) == 0
    assert finished_tables(store) == 1
    monkeypatch.setattr(keeping_up, "MOST_TABLES_AT_CLOSE", 2)
    for due in (1, 3):
        with open_club(store) as club:
            type_a_result(club)
        assert finished_tables(store) == due
