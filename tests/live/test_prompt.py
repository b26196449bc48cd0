"""A person at the prompt."""

import pytest

from croupier.cli.sitting import _in_full
from croupier.domain.cards import PACKS
from croupier.domain.moves import in_words
from support.stores import bots


@pytest.mark.parametrize(("game", "count"), [("truco", 1), ("pinochle-two-handed", 1)])
def test_a_card_may_be_typed_as_it_is_shown(club, game, count):
    bots(club, game=game, count=count, bot="basic", rounds=1, run=False)
    club.enter("cup", "Ann")
    club.run("cup")
    while not (view := club.view("cup", "Ann")).default.startswith("play"):
        club.move("cup", "Ann", view.default)
    shown = PACKS[view.scene.pack].show(view.default.split()[1])
    assert {_in_full(view, typed) for typed in (shown, shown.upper(), f"play {shown}")} == {view.default}


def test_the_legal_moves_wrap_between_words(club, terminal, monkeypatch):
    monkeypatch.setenv("COLUMNS", "30")
    club.new("cup", "truco", order="entry", options={"flor": False})
    club.enter("cup", "Ann", "Bo")
    club.run("cup")
    lines = terminal("view cup --as Ann").partition("Your move: ")[2].splitlines()[:-1]
    assert " ".join(lines).split() == in_words(club.view("cup", "Ann").legal).split()
    assert max(map(len, lines)) <= 30
