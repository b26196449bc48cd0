"""The verdict, the first failure and the counts are those of one pass, row by row, whoever checks a table."""

from concurrent.futures import ProcessPoolExecutor
from copy import deepcopy
from multiprocessing import get_context
from pathlib import Path
from random import Random

import psutil
import pytest

import croupier
from croupier.infra.processes.crew import Crew
from croupier.infra.store.codec import encode
from croupier.tournaments.proof import sound_tables
from croupier.tournaments.proof.bundle_check import verify_bundle
from croupier.tournaments.proof.snapshot import Snapshot
from croupier.tournaments.proof.tables_ahead import stored_parts
from croupier.tournaments.proof.verification import Verifier
from support import open_club
from support.forging import others
from support.stores import bots, edit, overwrite, read_bundle, rehash, sql

BUNDLE = Path("cup.jsonl")


class AllElsewhere:
    """A real crew would finish so small a log before its worker had started."""

    def __init__(self, pool):
        self.pool = pool

    def start(self, elsewhere):
        pass

    def map(self, here, elsewhere, jobs):
        return ((job, self.pool.submit(elsewhere, job).result(60)) for job in jobs)


@pytest.fixture(scope="module")
def elsewhere():
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        yield AllElsewhere(pool)


@pytest.fixture(autouse=True)
def _small_jobs(monkeypatch):
    monkeypatch.setattr(sound_tables, "EVENTS_A_JOB", 100)


def quiet(events):
    pass


def change_a_value(events, chance):
    def change(body):
        body["data"] = chance.choice([other for _, other in others(body["data"], ())] or [{"seat": 1}])

    edit(chance.choice(events[1:]), change)


def forged(header, events, chance):
    """One or two changes, with the hashes mended or not, and perhaps a line out of its place as well."""
    header, events = deepcopy((header, events))
    for _ in range(chance.choice([1, 2])):
        change_a_value(events, chance)
    if chance.random() < 0.8:
        try:
            rehash(header, events)
        except KeyError:
            return forged(header, events, chance)
    return header, events


def outcome(verify):
    try:
        return verify()
    except croupier.CroupierError as error:
        return str(error)


def test_a_forged_bundle_has_one_verdict(club, elsewhere):
    bots(club)
    club.export("cup", BUNDLE)
    honest, causes = read_bundle(BUNDLE), set()
    for seed in range(60):
        chance = Random(seed)
        header, events = forged(*honest, chance) if seed % 4 else honest
        lines = [encode(line) + b"\n" for line in (header, *events)]
        if seed % 2 == 0 and seed:
            place = chance.randrange(1, len(lines))
            table = [line for line in lines if line.startswith(b'{"stream":"r1/t1"')]
            strays = [[], [chance.choice(lines[1:])], table, [b"{\n"], [b" " * 1_000_001 + b"x\n"]]
            lines[place : place + chance.choice([0, 1])] = chance.choice(strays)
        BUNDLE.write_bytes(b"".join(lines))
        by_row, *shared = (
            outcome(lambda crew=crew: verify_bundle(BUNDLE, None, quiet, crew))
            for crew in (None, Crew(0), elsewhere)
        )
        assert shared == [by_row, by_row], seed
        causes.add(getattr(by_row, "cause", by_row))
    assert None in causes
    assert len(causes) > 15


def test_a_forged_store_has_one_verdict(elsewhere):
    with open_club("forged.db") as club:
        bots(club)
        club.export("cup", BUNDLE)
        honest, log, causes = read_bundle(BUNDLE), club._log, set()
        for seed in range(20):
            overwrite("forged.db", "cup", forged(*honest, Random(seed))[1])
            by_row = Verifier("cup").verify(Snapshot(log, "cup").rows(), quiet)
            for crew in (Crew(0), elsewhere):
                verifier = Verifier("cup")
                assert verifier.verify(stored_parts(log, verifier, crew), quiet) == by_row, seed
            causes.add(by_row.cause)
    assert len(causes) > 8


def test_a_worker_reads_its_own_tables_while_play_goes_on(store, elsewhere):
    with open_club(store) as club:
        bots(club, run=False)
        club.pair("cup")
        verifier = Verifier("cup")
        parts = stored_parts(club._log, verifier, elsewhere)
        club.run("cup")
        before = verifier.verify(parts, quiet)
        assert (before.ok, before.hands) == (True, 0)
        parts = stored_parts(club._log, Verifier("cup"), elsewhere)
        assert sum(isinstance(part, sound_tables.SoundTable) for part in parts) == 4


def test_workers_give_the_same_answer_for_a_store_a_round_a_bundle_and_a_kept_hash(club):
    bots(club)
    club.export("cup", BUNDLE)
    kept = next(event["hash"] for event in read_bundle(BUNDLE)[1] if event["n"] == 5 and event["stream"])
    for what in (None, "cup/r1", BUNDLE):
        alone = club.verify(what, head=kept)
        assert alone.ok
        assert club.verify(what, head=kept, workers=2) == alone


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE hands SET at = at + 1",
        "UPDATE payouts SET amount = amount + 1",
        "UPDATE hand_facts SET facts = '{}'",
        "DELETE FROM payouts",
    ],
)
def test_an_edited_read_model_is_found_at_its_table(store, change):
    with open_club(store) as club:
        bots(club)
    sql(store, f"{change} WHERE address = 'cup/r2/t1' AND hand = 2")
    with open_club(store) as club:
        found = club.verify()
    assert (found.ok, found.intact, found.address) == (False, True, "cup/r2/t1")


def test_ctrl_c_leaves_no_worker(club):
    def interrupt(events):
        assert set(psutil.Process().children()) > others_before
        raise KeyboardInterrupt

    bots(club, count=30, rounds=1, options={"hands": 18})
    others_before = set(psutil.Process().children())
    with pytest.raises(KeyboardInterrupt):
        club.verify(workers=2, report=interrupt)
    assert set(psutil.Process().children()) == others_before


def test_too_few_workers_are_refused(club):
    with pytest.raises(croupier.BadInput, match="Give from 1 to"):
        club.verify(workers=0)
