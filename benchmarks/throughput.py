"""`run` and `verify` of Auction Pinochle with random bots, beside the textbook baseline."""

import tempfile
from statistics import median

from baseline import bare_limit, textbook
from measuring import event_count, report, seconds

import croupier

BOTS, ROUNDS, TIMES = 150, 14, 5


def league(club: croupier.Club, cup: str, rounds: int = ROUNDS) -> None:
    club.new(cup, "pinochle-auction", rounds=rounds, seed=cup)
    club.enter(cup, bots=BOTS, bot="random")


def once(folder: str) -> dict[str, float]:
    found = dict(zip(("written", "replayed"), textbook(f"{folder}/textbook.db", tables=60), strict=True))
    for workers in (None, 1, 2):
        with croupier.open(f"{folder}/{workers}.db") as club:
            league(club, "cup")
            took = seconds(lambda: club.run("cup", workers=workers))  # noqa: B023  (it is called at once)
            found[f"run {workers}"] = event_count(club) / took
    with croupier.open(f"{folder}/1.db") as club:
        found["verify"] = event_count(club) / seconds(club.verify)
        found["verify 2"] = event_count(club) / seconds(lambda: club.verify(workers=2))
        found["events"] = event_count(club)
    return found | {"limit": bare_limit(f"{folder}/bare.db", f"{folder}/1.db")}


def measure(folder: str) -> None:
    runs = []
    for _ in range(TIMES):
        with tempfile.TemporaryDirectory(dir=folder) as own:
            runs.append(once(own))
    rate = {name: median(run[name] for run in runs) for name in runs[0]}
    print(f"  {rate['events']:,} events a run")
    report("run, beside the baseline", rate["run None"], rate["written"], "events/s", least=3)
    report("run --workers 1, beside the baseline", rate["run 1"], rate["written"], "events/s")
    report("run --workers 1, beside the bare limit", rate["run 1"], rate["limit"], "events/s")
    report("two workers, beside one", rate["run 2"], rate["run 1"], "events/s", least=1.5)
    report("verify, beside the baseline's replay", rate["verify"], rate["replayed"], "events/s", least=3)
    report(
        "verify with two workers, beside the same", rate["verify 2"], rate["replayed"], "events/s", least=5
    )
