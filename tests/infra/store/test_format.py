"""A store of format 1 is marked 2 with the first event that is written to it, and not before."""

import pytest

import croupier
from support import open_club
from support.stores import bots, sql


def format_of(store):
    return sql(store, "SELECT version FROM store_format")


def test_only_a_committed_event_marks_the_store(store):
    with open_club(store) as club:
        bots(club)
        club.export("cup", "cup.jsonl")
    assert format_of(store) == [(2,)]
    sql(store, "UPDATE store_format SET version = 1")
    with open_club(store) as club:
        club.verify()
        club.rebuild()
        club.token()
        club.backup("copy.db")
        assert club.import_("cup.jsonl").events == 0
        with pytest.raises(croupier.Refused):
            club.new("cup", "truco")
        assert format_of(store) == format_of("copy.db") == [(1,)]
        club.new("more", "truco")
    assert format_of(store) == [(2,)]


def test_an_import_marks_the_store(store, club):
    bots(club)
    club.export("cup", "cup.jsonl")
    open_club(store).close()
    sql(store, "UPDATE store_format SET version = 1")
    with open_club(store) as other:
        other.import_("cup.jsonl")
    assert format_of(store) == [(2,)]
