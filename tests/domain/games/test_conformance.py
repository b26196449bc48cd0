"""Every built-in game passes the suite that ships for the authors of games."""

import pytest

from croupier.infra.plugins import game_ids
from croupier.testing import Conformance
from support import ROOT


class TestBuiltInGame(Conformance):
    reveals = ("pinochle.card-drawn",)  # Both seats see the last card of the stock (TP-4).

    @pytest.fixture(autouse=True, params=game_ids())
    def _each_game(self, request):
        self.game, self.cases = request.param, ROOT / "tests/cases" / f"{request.param}.jsonl"
