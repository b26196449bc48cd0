"""Events full of mishaps, as the first release wrote them. There is one judge, so it must accept them."""

import json
import lzma
from pathlib import Path

import pytest

from support import ROOT

LOGS = [
    json.loads(line)
    for line in lzma.decompress((ROOT / "tests/samples/format-1-mishaps.jsonl.xz").read_bytes()).splitlines()
]


@pytest.mark.parametrize("log", LOGS, ids=lambda log: log["about"])
def test_it_verifies_and_ranks_as_it_did(club, log):
    (bundle := Path("old.jsonl")).write_text(log["bundle"], encoding="utf-8")
    verdict = club.verify(bundle)
    assert verdict.ok, verdict
    standings = club.standings(club.import_(bundle).address)
    assert [[s.rank, s.name, float(s.points), s.score, s.prize] for s in standings] == log["standings"]
