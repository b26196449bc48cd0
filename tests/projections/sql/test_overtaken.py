"""Two processes keep the same read models up, and the slower must not take them back."""

from croupier.projections.sql.projector import Projector
from croupier.tournaments.streams import open_tournament
from support import open_club
from support.stores import play_out, real_cards


def test_a_server_that_is_overtaken_while_it_glances_keeps_the_newer_rows(store):
    with open_club(store) as desk, open_club(store) as server:
        real_cards(desk, "AB", rounds=1)
        desk.pair("cup")
        with server.glancing():
            open_tournament(server._log, "cup")
            play_out(desk, {"A": 20, "B": 10}.get)
            Projector(server._log).project("cup")
        assert [row.status for row in desk.tables("cup")] == ["finished"]
        assert desk.verify().ok
