"""A store and a bundle of each format must open, whole, for ever. Never write these samples again."""

from support import ROOT, open_club
from support.stores import sample_of_format_1

SAMPLES = ROOT / "tests/samples"
NIGHT = [
    ("Ann Archer", 75),
    ("Di Dunn", 20),
    ("Flo Fox", -5),
    ("Ed Elis", -15),
    ("Bo Berg", -30),
    ("Cy Castaño", -45),
]


def test_a_store_of_format_1():
    with open_club(sample_of_format_1()) as club:
        verdict = club.verify()
        assert (verdict.ok, len(verdict.heads)) == (True, 15)
        assert [(row.name, row.score) for row in club.standings("night")] == NIGHT
        for cup in verdict.heads:
            assert club.audit(f"{cup}/r1/t1/h1").ok
            assert all(step.text for step in club.replay(cup, scenes=True))


def test_a_bundle_of_format_1(club):
    assert club.verify(SAMPLES / "format-1.jsonl").ok
    club.import_(SAMPLES / "format-1.jsonl")
    assert [(row.name, row.score) for row in club.standings("night")] == NIGHT
